/** A reply while the learner is writing it, and the checks that it passes on its way out. */

import type { ModelRequest, Part } from "../run/events.ts";
import { parse } from "../trace/json.ts";
import type { Written } from "./plan.ts";
import { type Field, fieldsOf, isObject } from "./schema.ts";

type Request = Pick<ModelRequest, "tools" | "react">;

export interface CallDraft {
  name: string;
  /** What is typed in each field, or all the arguments as one text. */
  given: Map<string, string> | string;
}

export interface ReplyDraft {
  text: string;
  thought: string;
  verbatim: boolean;
  calls: CallDraft[];
}

/** Its message tells the learner what to change. */
export class Mistake extends Error {}

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const TYPED_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)$/;

export function fieldsFor({ tools }: Request, name: string): Field[] {
  return fieldsOf(tools.find((tool) => tool.name === name)?.parameters);
}

export function newCall(request: Request, name: string): CallDraft {
  if (fieldsFor(request, name).length) return { name, given: new Map() };
  return { name, given: request.react ? "" : "{}" };
}

export function draftOf(request: Request, parts: Part[]): ReplyDraft {
  const of = (kind: Part["kind"]) => parts.filter((part) => part.kind === kind);
  const textOf = (kind: Part["kind"]) => of(kind).map((part) => part.text);
  return {
    text: textOf("assistant").join("\n"),
    thought: textOf("thought").join("\n"),
    verbatim: false,
    calls: of("tool_call").map(({ name = "", text }) => ({
      name,
      given: inFields(fieldsFor(request, name), text) ?? text,
    })),
  };
}

/** The arguments as the text of each field, unless the fields would change or drop any of them. */
export function inFields(fields: Field[], text: string): Map<string, string> | undefined {
  const values = parse(text);
  // Parsing rounds a long number.
  if (!fields.length || !isObject(values) || /\d{16}/.test(text)) return undefined;
  const given = new Map<string, string>();
  for (const [name, value] of Object.entries(values)) {
    const field = fields.find((one) => one.name === name);
    const json = JSON.stringify(value);
    const typed = field && isText(field) && typeof value === "string" ? value : json;
    if (!field || !typed || asJson(field, typed) !== json) return undefined;
    given.set(name, typed);
  }
  return given;
}

/** The fields as one JSON object. A value that does not fit its field is kept, as a string. */
export function asText(fields: Field[], given: Map<string, string>): string {
  const pairs = fields.flatMap((field) => {
    const typed = given.get(field.name);
    const value = typed && (asJson(field, typed) ?? JSON.stringify(typed));
    return value ? `${JSON.stringify(field.name)}: ${value}` : [];
  });
  return `{${pairs.join(", ")}}`;
}

/** Throws a `Mistake`. */
export function written(draft: ReplyDraft, request: Request): Written {
  const { text, thought, verbatim } = draft;
  const calls = draft.calls.map((call) => ({ name: call.name, arguments: checked(call, request) }));
  if (!calls.length && !text.trim()) {
    throw new Mistake(`Write the reply${request.tools.length ? ", or add a tool call" : ""}.`);
  }
  return { type: "write", text, thought, calls, verbatim: verbatim && !calls.length };
}

function checked({ name, given }: CallDraft, request: Request): string {
  if (typeof given === "string") {
    if (request.react || isObject(parse(given))) return given.trim();
    throw new Mistake(
      `The arguments of ${name} must be a JSON object, with names and text in double quotes. To send broken ones, use Break it.`,
    );
  }
  const fields = fieldsFor(request, name);
  for (const field of fields) {
    const typed = given.get(field.name);
    if (!typed && field.required) {
      throw new Mistake(`${name} needs ${field.name}. To leave it out, choose Edit as JSON.`);
    }
    if (typed && asJson(field, typed) === undefined) {
      throw new Mistake(`${field.name}, in ${name}, must be ${expected(field)}.`);
    }
  }
  return asText(fields, given);
}

function isText(field: Field): boolean {
  return field.type === "string" && !field.choices;
}

/** What was typed as JSON, if it is a value of the field's type. */
function asJson(field: Field, typed: string): string | undefined {
  if (isText(field)) return JSON.stringify(typed);
  const text = typed.trim();
  if (field.choices) return field.choices.includes(text) ? text : undefined;
  if (field.type === "number" || field.type === "integer") {
    const number = !JSON_NUMBER.test(text) && TYPED_NUMBER.test(text) ? `${Number(text)}` : text;
    const whole = field.type === "number" || Number.isInteger(Number(number));
    return JSON_NUMBER.test(number) && whole ? number : undefined;
  }
  const value = parse(text);
  if (field.type === "array") return Array.isArray(value) ? text : undefined;
  if (field.type === "object") return isObject(value) ? text : undefined;
  return value === undefined ? JSON.stringify(typed) : text;
}

function expected({ type, example }: Field): string {
  if (type === "integer") return "a whole number, such as 3";
  if (type === "number") return "a number, such as 2.5";
  return `a JSON ${type}, such as ${example}`;
}
