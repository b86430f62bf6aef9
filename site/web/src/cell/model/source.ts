/** A quick reading of Python source: enough to advise before a run, never to refuse one. */

import type { Format } from "../../site.ts";
import { type File, fileOf } from "../program.ts";
import { nodesIn, textOf } from "./syntax.ts";

const FORMATS: [Format, string[]][] = [
  ["messages", ["Anthropic()", "AsyncAnthropic()"]],
  ["responses", ["responses.create", "responses.stream", "responses.parse"]],
  ["chat", ["chat.completions"]],
];

/** `a.b.c()` uses `a`, `b`, `c`, `b.c` and `c()`. */
function usesIn(file: File): string[] {
  return nodesIn(file, "VariableName", "PropertyName").flatMap((node) => {
    const name = textOf(file, node);
    const member = node.name === "PropertyName" ? node.parent : null;
    const owner = member?.firstChild?.getChild("PropertyName");
    const isCalled = (member ?? node).nextSibling?.name === "ArgList";
    return [
      name,
      owner ? `${textOf(file, owner)}.${name}` : [],
      isCalled ? `${name}()` : [],
    ].flat();
  });
}

/** The top-level modules that these files import. */
export function importsIn(files: Record<string, string> = {}): string[] {
  return Object.entries(files).flatMap(([name, text]) => {
    const file = fileOf(name, text);
    return nodesIn(file, "ImportStatement").flatMap((statement) => {
      // In `from a import b, c` only the first name is a module, and in `from .a import b` none is.
      const before = statement.firstChild?.name === "from" ? ["from"] : ["import", ","];
      const names = statement.getChildren("VariableName");
      const modules = names.filter((node) => before.includes(textOf(file, node.prevSibling)));
      return modules.map((node) => textOf(file, node));
    });
  });
}

export function readProgram(files: File[]) {
  const uses = [...new Set(files.flatMap(usesIn))];
  const has = (...signs: string[]) => signs.some((sign) => uses.includes(sign));
  const formats = FORMATS.filter(([, signs]) => has(...signs)).map(([format]) => format);
  const hasClient =
    has("Agent()", "ChatAnthropic()") || uses.some((use) => use.endsWith("OpenAI()"));
  return {
    formats,
    callsModel: formats.length > 0 || hasClient,
    readsInput: has("input()", "stdin"),
  };
}
