import assert from "node:assert/strict";
import { test } from "node:test";
import { ruleAround } from "../../site/web/src/trace/script.ts";

const SCRIPT =
  "[[rule]]\r\n\r\n[[rule.step]]\r\nsay = 'a'\r\n\r\n# Next\r\n[[ rule ]]\r\nstep = {}\r\n";
const numbers = (script: string, line: number) => ruleAround(script, line).map((l) => l.number);

test("a line's rule ends before the next rule's comment", () => {
  assert.deepEqual(numbers(SCRIPT, 3), [1, 2, 3, 4]);
  assert.deepEqual(ruleAround(SCRIPT, 8).at(-1), { number: 8, text: "step = {}" });
  assert.deepEqual(numbers(SCRIPT, 8), [7, 8]);
});

test("a script with no headers is shown whole", () => {
  assert.deepEqual(numbers("rule = [\n{ step = {} },\n]", 2), [1, 2, 3]);
});
