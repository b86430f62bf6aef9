import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { indented } from "../../site/web/src/trace/json.ts";
import { SEEDED, textOf } from "./generate.ts";

test("indenting JSON changes only its spacing", () => {
  const text = textOf('a"\\{}[],: \n🐍', 0, 6);
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constant(null),
      fc.integer(),
      fc.double(),
      text,
      fc.array(tie("value")),
      fc.dictionary(text, tie("value")),
    ),
  }));
  const same = fc.property(value, fc.constantFrom(0, 1, "\t"), (value, spacing) => {
    assert.equal(indented(JSON.stringify(value, null, spacing)), JSON.stringify(value, null, 2));
  });
  fc.assert(same, SEEDED);
});

test("numbers and escapes stay as they were sent", () => {
  const values = ["123456789012345678901234567890", "1.0", "1e-07", String.raw`"\ud83d\udc0d"`];
  assert.equal(indented(`[${values.join(", ")}]`), `[\n  ${values.join(",\n  ")}\n]`);
});
