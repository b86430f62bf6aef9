import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { Vocabulary } from "../../site/web/src/engine/vocabulary.ts";
import { SEEDED } from "./generate.ts";

test("tokens are read as each kind of tokenizer writes them", () => {
  const halves = [
    { text: "", bytes: "\\xC3" },
    { text: "ø", bytes: "\\xB8" },
  ];
  const gpt2 = new Vocabulary(["ĠOs", "loĊ", "Ã", "¸", "<|é|>"], [1, 1, 1, 1, 3], true);
  assert.deepEqual([0, 1, 2, 3, 4].map(gpt2.reader()), [
    { text: " Os" },
    { text: "lo\n" },
    ...halves,
    { text: "<|é|>" },
  ]);
  const pieces = new Vocabulary(["▁Os", "<0xC3>", "<0xB8>"], [1, 6, 6], false);
  assert.deepEqual([0, 1, 2].map(pieces.reader()), [{ text: " Os" }, ...halves]);
});

test("splitting at special tokens loses nothing, and finds them all", () => {
  const specials = ["<|a|>", "<|a|>b", "[\\]", "(x"];
  const vocabulary = new Vocabulary(specials, [3, 3, 4, 4], true);
  const texts = fc.array(fc.oneof(fc.string(), fc.constantFrom(...specials)));
  const holds = (parts: string[]) => {
    const stretches = vocabulary.splitAtSpecials(parts.join(""));
    assert.equal(stretches.join(""), parts.join(""));
    for (const [index, text] of stretches.entries()) {
      assert.equal(
        specials.some((special) => text.includes(special)),
        index % 2 === 1,
      );
    }
  };
  fc.assert(fc.property(texts, holds), SEEDED);
});
