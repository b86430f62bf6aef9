import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { type Piece, Transcript } from "../../site/web/src/cell/results/transcript.ts";
import { SEEDED, textOf } from "./generate.ts";

const join = (pieces: Piece[]) => pieces.map((piece) => piece.text).join("");

test("a transcript accounts for every character", () => {
  const piece = fc
    .tuple(
      fc.constantFrom("stdout", "stderr"),
      textOf("ab\n", 1, 4),
      fc.constantFrom(1, 3, 900, 30_000),
    )
    .map(([stream, text, times]) => ({ stream, text: text.repeat(times) }));
  const accounts = fc.property(fc.array(piece, { maxLength: 12 }), (printed) => {
    const kept = new Transcript();
    for (const { stream, text } of printed) kept.add(stream, text);
    kept.trim();
    const [whole, start, end] = [join(printed), join(kept.start), join(kept.end)];
    assert.ok(whole.startsWith(start));
    assert.equal(whole.slice(start.length + kept.omitted), end);
    assert.ok(start.length + end.length <= 220_000);
  });
  fc.assert(accounts, SEEDED);
});
