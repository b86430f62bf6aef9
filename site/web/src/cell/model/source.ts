/** A quick reading of Python source: enough to advise before a run, never to refuse one. */

import type { Format } from "../../site.ts";
import type { File } from "../program.ts";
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
