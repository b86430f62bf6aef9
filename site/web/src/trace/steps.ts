/** Turns a run's model requests and replies into the steps that the trace draws. */

import { withoutKeys } from "../keys/secrets.ts";
import type { Mark, ModelReply, ModelRequest, Part } from "../run/events.ts";
import { parse } from "./json.ts";

/** It holds no key. Replaced, never changed, so that only a step that is new has to be drawn. */
export interface Step {
  readonly request: Omit<ModelRequest, "body">;
  readonly reply?: ModelReply;
  /** The result of each of the reply's tool calls, once a later request has carried it. */
  readonly results: ReadonlyMap<Part, Part>;
  /** For each part of this request that is a result, the call that it answers. */
  readonly calls: ReadonlyMap<Part, { step: number; call: Part }>;
}

/** A step exactly as it happened, for a fork to replay. It is never shown. */
export interface Recording {
  request: Pick<ModelRequest, "id" | "provider" | "format" | "body">;
  reply?: ModelReply;
}

/** The runner stops reporting at the same number, but a program can forge its messages. */
const MAX_STEPS = 1000;
/** Fields whose values are our own words, and must survive a secret that is spelled the same. */
const OURS = ["type", "kind", "format"];
const WITHHELD = "This stream is not shown, since its events spell out a key piece by piece.";

export class Steps {
  list: Step[] = [];
  readonly recordings: Recording[] = [];
  /** The latest reply's calls come first, since some servers repeat ids or give none. */
  #unanswered: { index: number; call: Part }[] = [];

  /** `secrets` are those in the program's own files, which may look like no key. */
  constructor(readonly secrets: string[] = []) {}

  addRequest({ body, ...sent }: ModelRequest): void {
    if (this.list.length >= MAX_STEPS) return;
    const { id, provider, format } = sent;
    this.recordings.push({ request: { id, provider, format, body } });
    const request = this.clean(sent);
    const calls = new Map<Part, { step: number; call: Part }>();
    for (const part of request.added) {
      const open = part.kind === "tool_result" && this.#claimCall(part);
      const step = open && this.list[open.index];
      if (!step) continue;
      this.list[open.index] = { ...step, results: new Map(step.results).set(open.call, part) };
      calls.set(part, { step: step.request.id, call: open.call });
    }
    this.list.push({ request, calls, results: new Map() });
  }

  addReply(received: ModelReply): void {
    const index = this.list.findLastIndex((step) => step.request.id === received.id);
    const [step, recording] = [this.list[index], this.recordings[index]];
    if (!step || !recording || step.reply) return;
    recording.reply = received;
    const reply = { ...this.clean(received) };
    const saysKey = reply.parts.some((part, at) => part.text !== received.parts[at]?.text);
    if (saysKey && parse(received.body) === undefined) reply.body = WITHHELD;
    this.list[index] = { ...step, reply };
    this.#unanswered.unshift(...reply.parts.filter(isCall).map((call) => ({ index, call })));
  }

  /** Rebuilds the exact body of a request, which arrives as a change to the one before. */
  requestBody(id: number): string {
    const codePoints: string[] = [];
    for (const { request } of this.recordings) {
      codePoints.splice(request.body.shared);
      for (const codePoint of request.body.rest) codePoints.push(codePoint);
      if (request.id === id) break;
    }
    return withoutKeys(codePoints.join(""), this.secrets);
  }

  /** The same JSON value, with the keys taken out of all its text. */
  clean<T>(value: T): T {
    const json = JSON.stringify(value);
    if (withoutKeys(json, this.secrets) === json) return value;
    return JSON.parse(json, (name, field) =>
      typeof field === "string" && !OURS.includes(name) ? withoutKeys(field, this.secrets) : field,
    );
  }

  #claimCall(result: Part) {
    const found = this.#unanswered.findIndex(({ call }) => (call.id || "") === (result.id || ""));
    return found < 0 ? undefined : this.#unanswered.splice(found, 1)[0];
  }
}

export function isCall(part: Part): boolean {
  return part.kind === "tool_call";
}

export function has(step: Step, mark: Mark): boolean {
  return step.reply?.marks?.includes(mark) ?? false;
}

/** Whether the request went to its provider, and not to the debugger. */
export function wasSent(step: Step): boolean {
  return !step.reply?.marks?.length;
}

/** Whether a model gave the reply, in this run or in the one that it replays. */
export function isModels(step: Step): boolean {
  return !has(step, "written") && !has(step, "injected");
}

export function isScripted(step: Step): boolean {
  return step.request.provider === "practice" && isModels(step);
}

export function hadNoRule(step: Step): boolean {
  return step.reply?.source?.kind === "none";
}
