import assert from "node:assert/strict";
import { test } from "node:test";
import { type Clue, claims, type KnownCell } from "../../site/web/src/work/claims.ts";

function cell(id: string, files: Record<string, string>, title = id): KnownCell {
  const [entry = ""] = Object.keys(files);
  return { id: `lessons/${id}`, formerly: [`lessons/${id}.py`], title, entry, files };
}

function edit(name: string, original: string, cell?: Clue["cell"]): Clue {
  const [owner, file = ""] = name.split(":");
  return { owner: `lessons/${owner}`, file, original, cell };
}

function homes(edits: Clue[], ...cells: KnownCell[]): (string | undefined)[] {
  const slots = claims(edits, cells);
  return edits.map((each) => slots.get(each)).map((s) => s && `${s.owner.slice(8)}:${s.file}`);
}

test("an id holds an edit through a new file name, new code and a new title", () => {
  const now = cell("one/chat", { "talk.py": "new", "tools.py": "t" });
  assert.deepEqual(homes([edit("one/chat.py:chat.py", "old")], now), ["one/chat:talk.py"]);
  const later = edit("one/chat:chat.py", "old", { entry: "chat.py" });
  assert.deepEqual(homes([later], now), ["one/chat:talk.py"]);
});

test("with no id, the code or the title or the end of the path is enough", () => {
  const other = cell("one/other.py", { "other.py": "o" });
  const renamed = cell("one/x/b.py", { "b.py": "a" }, "Title");
  const expected = ["one/x/b.py:b.py"];
  assert.deepEqual(homes([edit("one/a.py:a.py", "a")], other, renamed), expected);
  const titled = edit("one/a.py:a.py", "older", { title: "Title", entry: "a.py" });
  assert.deepEqual(homes([titled], other, renamed), expected);
  assert.deepEqual(homes([edit("one/b.py:b.py", "older")], other, renamed), expected);
});

test("an edit follows its cell to another lesson, and a file that is renamed", () => {
  const moved = cell("two/b/main.py", { "main.py": "m", "helpers.py": "t" });
  const edits = [edit("one/a/main.py:tools.py", "t"), edit("one/a/main.py:main.py", "m")];
  assert.deepEqual(homes(edits, moved), ["two/b/main.py:helpers.py", "two/b/main.py:main.py"]);
});

test("an edit that fits two cells goes to neither", () => {
  const twins = [cell("one/b.py", { "b.py": "a" }), cell("one/c.py", { "c.py": "a" })];
  assert.deepEqual(homes([edit("one/a.py:a.py", "a")], ...twins), [undefined]);
});

test("a module that was removed does not take the place of the program", () => {
  const merged = cell("one/a/main.py", { "main.py": "all" });
  assert.deepEqual(homes([edit("one/a/main.py:tools.py", "t")], merged), [undefined]);
});

test("one shared file does not make another cell the same cell", () => {
  const other = cell("one/exercises/b", { "main.py": "b", "shop.py": "s" });
  const edits = [edit("one/exercises/a:shop.py", "s"), edit("one/exercises/a:main.py", "a")];
  assert.deepEqual(homes(edits, other), [undefined, undefined]);
});

test("an example's edit never goes to an exercise that starts with the same code", () => {
  const exercise = cell("one/exercises/a", { "main.py": "a" });
  assert.deepEqual(homes([edit("one/a.py:a.py", "a")], exercise), [undefined]);
});

test("the playground keeps its edit when its one file is renamed and rewritten", () => {
  const now = { ...cell("", { "main.py": "new" }), id: "playground/main" };
  const saved = { owner: "playground/main", file: "playground.py", original: "old" };
  assert.deepEqual(claims([saved], [now]).get(saved), { owner: now.id, file: "main.py" });
});
