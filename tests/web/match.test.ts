import assert from "node:assert/strict";
import { test } from "node:test";
import { linkToMatch, readMatch } from "../../site/web/src/page/match-link.ts";
import { bestPlace, spansOf } from "../../site/web/src/page/match-text.ts";

const found = (words: string[], text: string) =>
  spansOf(words, text).map(({ start, end }) => text.slice(start, end));

test("a word is found whole and in any case", () => {
  assert.deepEqual(found(["id"], 'ID, "call_id", idea, valid'), ["ID", "id"]);
  assert.deepEqual(found(["tool", "tool call"], "A tool call"), ["tool call"]);
  assert.deepEqual(found(["工具"], "调用工具时"), ["工具"]);
});

test("of several places, the one whose surroundings are the link's wins", () => {
  const blocks = [{ text: "The loop starts." }, { text: "Then the loop ends early." }];
  const place = (near: string) => bestPlace(blocks, { anchor: "", words: ["loop"], near })?.block;
  assert.equal(place("loop ends early"), blocks[1]);
  assert.equal(place(""), blocks[0]);
});

test("other fragments are left alone, and a damaged one is no error", () => {
  for (const fragment of ["", "#heading", "#code=abc", "#what?"]) {
    assert.equal(readMatch(fragment), undefined);
  }
  assert.deepEqual(readMatch("#%E0?mark=%&mark=")?.words, ["%"]);
});

test("any word comes back from its link, and is found as plain text", () => {
  const characters = [..."a_é工😀 #?&=%+\\^$.*()[]{}|/-"];
  let seed = 1;
  const pick = () => {
    seed = (seed * 48271) % 2147483647;
    return characters[seed % characters.length];
  };
  for (let round = 0; round < 100; round++) {
    const word = `x${Array.from({ length: round % 9 }, pick).join("")}`;
    const { hash } = new URL(linkToMatch("https://site.test/one/#café", [word], word));
    assert.deepEqual(readMatch(hash), { anchor: "café", words: [word], near: word });
    assert.deepEqual(found([word], `: ${word} :`), [word]);
  }
});
