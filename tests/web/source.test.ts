/** What a cell reads in Python before it runs it. */

import "./blank-page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { findMisfit, namedModel, replaceModel } from "../../site/web/src/cell/model/literals.ts";
import { importsIn, readProgram } from "../../site/web/src/cell/model/source.ts";
import { SEEDED } from "./generate.ts";

const program = (text: string, name = "main.py") => [{ name, text, hidden: false, highlight: [] }];

test("a model is named by what it is given to", () => {
  for (const code of [
    'f(x, model="m-1")',
    "MODEL = 'm-1'",
    'model_name: str = "m-1"',
    'model: str | None = "m-1"',
    'self.model = "m-1"',
    'body = {"model": "m-1"}',
    'def ask(text, model_id: str = "m-1"): ...',
    'f(\r\n    model=\r\n    "m-1",\r\n)',
    'model = "m-1" if cheap else other',
    'Agent(model="openai:m-1")',
    'f(model="m-1", ',
  ]) {
    assert.equal(namedModel(program(code)), "m-1", code);
  }
});

test("comments, other strings and other files name no model", () => {
  for (const code of ['# model="m-1"', `"""model="m-1" """`, 'model == "m-1"', 'f(model, "m-1")']) {
    assert.equal(namedModel(program(code)), undefined, code);
  }
  assert.equal(namedModel(program('model="m-1"', "notes.txt")), undefined);
});

test("a retired or foreign model is found", () => {
  assert.equal(findMisfit(program('f(model="gpt-4-0613")'), "openai")?.retired, "2020-01-01");
  assert.equal(findMisfit(program("M = 'claude-haiku-5-5'"), "openai")?.replacement, "gpt-6-luna");
  assert.equal(findMisfit(program('f("rows.csv", model="gpt-6-sol")'), "openai"), undefined);
});

test("replacing a model changes only its strings, and stays inside their quotes", () => {
  const code = `# "m-1" 🐍\r\nf("m-1", r'm-1', "anthropic:m-1", "m-10")`;
  assert.equal(
    replaceModel(program(code), "m-1", "m-22", "openai")[0].text,
    `# "m-1" 🐍\r\nf("m-22", r'm-22', "openai:m-22", "m-10")`,
  );
  assert.equal(replaceModel(program("'m-1'"), "m-1", `'"`, "openai")[0].text, String.raw`'\'\"'`);
});

test("formats, model calls and input are read from code alone", () => {
  const nothing = { formats: [], callsModel: false, readsInput: false };
  const speaking = (format: string) => ({ formats: [format], callsModel: true });
  for (const [code, found] of [
    ["# client.responses.create()\nprint('Anthropic()', 'input()')", {}],
    ["from anthropic import Anthropic\nf(input='Hello')", {}],
    ["anthropic.AsyncAnthropic()", speaking("messages")],
    ["OpenAI().responses.create(input='Hello')", speaking("responses")],
    ["(client.chat\n  .completions.create())", speaking("chat")],
    ["async def main():\n    await client.chat.completions.create()", speaking("chat")],
    ["agent = Agent(", { callsModel: true }],
    ["ChatOpenAI()", { callsModel: true }],
    ['print(f"Hello, {input()}")', { readsInput: true }],
    ["for line in sys.stdin: ...", { readsInput: true }],
  ] as const) {
    assert.deepEqual(readProgram(program(code)), { ...nothing, ...found }, code);
  }
});

test("an edited file is read as a new one would be", () => {
  const lines = [
    'f(model="m-1")',
    '# "m-1"',
    'def g():\n    return "m-1"',
    '"""\n"m-1"\n"""',
    "x = 1",
  ];
  const texts = fc.array(fc.constantFrom(...lines), { minLength: 100, maxLength: 200 });
  const replaced = (text: string, name: string) =>
    replaceModel(program(text, name), "m-1", "m-2", "openai")[0]?.text;
  let files = 0;
  const same = fc.property(texts, fc.nat(100), fc.constantFrom(...lines), (before, at, line) => {
    const after = before.toSpliced(at, 1, line).join("\n");
    replaced(before.join("\n"), "edited.py");
    assert.equal(replaced(after, "edited.py"), replaced(after, `new${files++}.py`));
  });
  fc.assert(same, { ...SEEDED, numRuns: 20 });
});

test("the imports are the top-level modules of real statements, in Python files", () => {
  const read = (code: string) => importsIn({ "main.py": code, "notes.txt": "import notes" });
  assert.deepEqual(read("import os.path, anthropic as sdk, json"), ["os", "anthropic", "json"]);
  assert.deepEqual(read("from openai.types import (a,\n  b as c)"), ["openai"]);
  assert.deepEqual(read("def f():\n    x = 1; import agents\nprint("), ["agents"]);
  assert.deepEqual(read("from . import openai\nfrom .anthropic import a"), []);
  assert.deepEqual(read('"""\nimport anthropic\n"""\n# import openai'), []);
});
