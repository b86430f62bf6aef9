/** Finds a match's words in plain text, and the place that its link most likely meant. */

import type { Match } from "./match-link.ts";

export interface Span {
  start: number;
  end: number;
}

/** How many characters on each side of a word are compared with the link's `near`. */
const REACH = 160;

/** Each word where it stands whole, in any case. An underscore ends a word, as it does in a search. */
export function spansOf(words: string[], text: string): Span[] {
  if (!words.length) return [];
  const longestFirst = words.toSorted((a, b) => b.length - a.length);
  const any = longestFirst.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  // Scripts such as Chinese have no case, and no spaces between their words.
  const edge = "[\\p{Ll}\\p{Lu}\\p{N}]";
  const found = text.matchAll(new RegExp(`(?<!${edge})(?:${any})(?!${edge})`, "giu"));
  return [...found].map(({ index, 0: word }) => ({ start: index, end: index + word.length }));
}

/** The first of the places whose surroundings are most like the link's. */
export function bestPlace<Block extends { text: string }>(
  blocks: Block[],
  { words, near }: Match,
): (Span & { block: Block }) | undefined {
  const wanted = [...pairsOf(near)];
  const places = blocks.flatMap((block) =>
    spansOf(words, block.text).map(({ start, end }) => {
      const around = pairsOf(block.text.slice(Math.max(0, start - REACH), end + REACH));
      return { block, start, end, likeness: wanted.filter((pair) => around.has(pair)).length };
    }),
  );
  return places.toSorted((a, b) => b.likeness - a.likeness)[0];
}

/** Neighbouring words. Single ones are shared by too many places. */
function pairsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`));
}
