/** JSON made readable without parsing it, so that every number and key stays as it was sent. */

import { attempt } from "../attempt.ts";

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g;
const DEEPEST_INDENT = 40;

/** The JSON value in the text, or `undefined` if there is none. */
export function parse(text: string): unknown {
  return attempt(() => JSON.parse(text));
}

/** Text that is not JSON, such as a stream of events, is left alone. */
export function indented(text: string): string {
  if (parse(text) === undefined) return text;
  let depth = 0;
  const line = (change: number) => {
    depth += change;
    return `\n${"  ".repeat(Math.min(depth, DEEPEST_INDENT))}`;
  };
  return text.replace(TOKEN, (token) => {
    if (token === "{" || token === "[") return token + line(1);
    if (token === "}" || token === "]") return line(-1) + token;
    if (token === ",") return token + line(0);
    return token === ":" ? ": " : token.trim();
  });
}

/** A tool call's arguments as Python would write them: `city="Paris", days=2`. */
export function asArguments(text: string): string {
  const value = parse(text);
  // Parsing would round a long number, and show something that the model never said.
  if (!value || typeof value !== "object" || Array.isArray(value) || /\d{16}/.test(text))
    return text;
  const pairs = Object.entries(value).map(([name, given]) => `${name}=${JSON.stringify(given)}`);
  return pairs.join(", ");
}
