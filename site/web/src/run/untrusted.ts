/** A program can forge any message from its worker, so each is checked before the page uses it. */

import type { Pause, RunEvent } from "./events.ts";

/** What a worker says, besides the events that it shares with the page. */
export type WorkerEvent =
  | RunEvent
  | { type: "report"; data: unknown }
  | { type: "finished"; ok: boolean; exitCode?: number };

/** A type's name, an object's fields, or a list's items. A field ending in `?` may be absent. */
export type Shape = "string" | "number" | "boolean" | { [field: string]: Shape } | [Shape];

const PART: Shape = { kind: "string", text: "string", "name?": "string", "id?": "string" };

const SHAPES: Record<string, Shape> = {
  output: { stream: "string", text: "string" },
  skipped: { characters: "number" },
  value: { text: "string" },
  traceback: {
    name: "string",
    message: "string",
    frames: [{ file: "string", line: "number", function: "string", text: "string" }],
    detail: "string",
  },
  problem: {
    kind: "string",
    message: "string",
    next: "string",
    "detail?": "string",
    "provider?": "string",
    "model?": "string",
    "guide?": "string",
  },
  countdown: { seconds: "number", message: "string" },
  request: {
    id: "number",
    provider: "string",
    format: "string",
    model: "string",
    url: "string",
    tools: [{ name: "string", description: "string" }],
    "react?": "boolean",
    parts: "number",
    added: [PART],
    body: { shared: "number", rest: "string" },
  },
  reply: {
    id: "number",
    status: "number",
    milliseconds: "number",
    parts: [PART],
    "error?": "string",
    "tokens?": { input: "number", output: "number" },
    "cost?": "number",
    "marks?": ["string"],
    "source?": { kind: "string", name: "string", line: "number" },
    "inside?": {
      model: "string",
      threads: "number",
      prompt: "string",
      cached: "number",
      read: "number",
      readingMs: "number",
      written: [{ text: "string", "bytes?": "string" }],
      writingMs: "number",
    },
    body: "string",
  },
  report: {},
  finished: { ok: "boolean", "exitCode?": "number" },
};

export function fits(value: unknown, shape: Shape): boolean {
  if (typeof shape === "string") return typeof value === shape;
  if (Array.isArray(shape)) return Array.isArray(value) && value.every((v) => fits(v, shape[0]));
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(shape).every(([name, fieldShape]) => {
    const field = (value as Record<string, unknown>)[name.replace("?", "")];
    return (field === undefined && name.endsWith("?")) || fits(field, fieldShape);
  });
}

export function isPause(value: unknown): value is Pause {
  const difference: Shape = {
    step: "number",
    what: "string",
    before: "string",
    after: "string",
    replayable: "boolean",
  };
  return fits(value, { step: "number", "difference?": difference });
}

/** The event in a message, unless it is not one that our worker would send. */
export function readEvent(json: string): WorkerEvent | undefined {
  try {
    const event = JSON.parse(json);
    const shape = Object.hasOwn(SHAPES, event.type) && SHAPES[event.type];
    return shape && fits(event, shape) ? event : undefined;
  } catch {
    return undefined;
  }
}
