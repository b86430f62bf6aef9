import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { draftOf, written } from "../../site/web/src/debugger/reply.ts";
import { SEEDED, textOf } from "./generate.ts";

const KINDS = ["string", "integer", "number", "boolean", "array", "object"];
const properties = {
  ...Object.fromEntries(KINDS.map((type) => [type, { type }])),
  any: { $ref: "#/properties/any" },
  choice: { anyOf: [{ enum: ["a", 1] }, { type: "null" }] },
};
const request = { tools: [{ name: "f", parameters: { properties } }] };

test("a past call comes through the form unchanged", () => {
  const plain = fc.oneof(
    fc.constant(null),
    fc.boolean(),
    fc.maxSafeInteger(),
    textOf('a1"\n 🐍', 0, 3),
  );
  const values = fc.oneof(plain, fc.constantFrom(2.5, { a: 1 }), fc.array(plain, { maxLength: 2 }));
  const names = fc.constantFrom(...Object.keys(properties), "other");
  const calls = fc.dictionary(names, values, { maxKeys: 2, noNullPrototype: true });
  const unchanged = fc.property(calls, (given) => {
    const draft = draftOf(request, [{ kind: "tool_call", name: "f", text: JSON.stringify(given) }]);
    assert.deepEqual(JSON.parse(written(draft, request).calls[0].arguments), given);
  });
  fc.assert(unchanged, SEEDED);
});

test("a number too long for JavaScript keeps its digits", () => {
  const text = '{"integer": 123456789012345678901234567890}';
  const draft = draftOf(request, [{ kind: "tool_call", name: "f", text }]);
  assert.match(written(draft, request).calls[0].arguments, /: ?123456789012345678901234567890}/);
});
