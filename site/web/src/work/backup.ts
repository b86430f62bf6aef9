/** The file that holds all of a learner's work. docs/your-work.md describes it. */

import { attempt } from "../attempt.ts";
import { uploadsIn } from "../playground/saved.ts";
import { site } from "../site.ts";
import { type Item, kinds } from "../storage.ts";
import { homeOf } from "./describe.ts";
import { allItems, type Items, isItem, partsOf } from "./items.ts";
import { UNDO_KEY } from "./last-import.ts";
import { fetchCells, withEditsMoved } from "./moves.ts";
import { KeyRemover } from "./real-keys.ts";
import { unsaved } from "./unsaved.ts";
import { readUploads } from "./uploads.ts";
import { withoutKeysIn } from "./without-keys.ts";

const FORMAT = "py_agent work";
const VERSION = 1;
const MAX_BYTES = 300_000_000;
const MAX_ITEMS = 20_000;
const MAX_NESTING = 100;

const FOREIGN = "This is not a file of exported work. Choose one that Export made.";
const DAMAGED = "This file is incomplete or damaged. Export it again, or copy the whole of it.";
const NOT_UTF8 =
  "This file is not UTF-8 text, as an export is. Choose the file as Export made it, or if an editor has changed it, save it as UTF-8.";
const NEWER = "A newer version of this site made this file. Reload the page, and try again.";

export interface Backup {
  items: Items;
  /** The content of data files, by id. */
  uploads: Map<string, string>;
}

/** The message is for the learner. */
export class BackupError extends Error {}

/** `removed` lists the keys that were taken out, and `missing` the work that the file lacks. */
export async function writeBackup() {
  const stored = allItems();
  const remover = new KeyRemover();
  // One damaged item would make an import refuse the whole file.
  const sound = new Map([...stored].filter(([key, item]) => problemWith(key, item) !== DAMAGED));
  const items = withoutKeysIn(sound, remover, (key) => homeOf(key, sound));
  const listed = new Map(uploadsIn(items).map(({ id, name }) => [id, name]));
  const uploads = await readUploads([...listed.keys()]);
  for (const [id, content] of uploads) uploads.set(id, remover.data(listed.get(id) ?? id, content));
  const missing = [
    ...[...stored.keys()].filter((key) => !sound.has(key)).map((key) => `${key}, which is damaged`),
    ...[...listed]
      .filter(([id]) => !uploads.has(id))
      .map(([, name]) => `The data of ${name}, which this browser could not find`),
    ...[...unsaved]
      .filter(([, held]) => held.isOvertaken())
      .map(([key]) => `${homeOf(key, sound)}: the version that another tab saved`),
  ];

  const head = { format: FORMAT, version: VERSION, course: site.course, exported: new Date() };
  const start = JSON.stringify({ ...head, items: Object.fromEntries(items) }).slice(0, -1);
  // In pieces, since all the data together may be longer than a string can be.
  const pieces = [...uploads].map(([id, content], at) => `${at ? "," : ""}"${id}":"${content}"`);
  const file = new Blob([start, ',"uploads":{', ...pieces, "}}\n"]);
  if (file.size > MAX_BYTES) {
    throw new BackupError(
      "Your work is over the 300 MB that an export can hold. Download a project with large " +
        "data files, delete it here, and export again.",
    );
  }
  return { file, removed: remover.removed, missing };
}

/** Checks the whole file, and changes nothing. */
export async function readBackup(file: Blob): Promise<Backup> {
  if (file.size > MAX_BYTES) {
    throw new BackupError("This file is over 300 MB, so Export did not make it. Choose another.");
  }
  const text = await textOf(file);
  const cells = await fetchCells();
  try {
    const { items, uploads } = parse(JSON.parse(text));
    return { items: withEditsMoved(items, cells ?? []), uploads };
  } catch (error) {
    if (error instanceof BackupError) throw error;
    throw new BackupError(!text || text.slice(0, 200).includes(FORMAT) ? DAMAGED : FOREIGN);
  }
}

/** A lenient reading would turn each letter of another encoding into U+FFFD, inside the code. */
async function textOf(file: Blob): Promise<string> {
  const bytes = await file.arrayBuffer();
  const text = attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  if (text === undefined) throw new BackupError(NOT_UTF8);
  return text;
}

// biome-ignore lint/suspicious/noExplicitAny: this is where the file's shape is checked.
function parse(json: any): Backup {
  if (json.format !== FORMAT) throw new BackupError(FOREIGN);
  if (json.version > VERSION) throw new BackupError(NEWER);
  if (json.course !== site.course) {
    const course = String(json.course).slice(0, 60);
    throw new BackupError(`This file is from another course, "${course}". Import it there.`);
  }
  const items: Items = new Map(Object.entries(json.items));
  const uploads = new Map<string, string>(Object.entries(json.uploads));
  if (json.version !== VERSION) throw new BackupError(DAMAGED);
  if (items.size > MAX_ITEMS) {
    throw new BackupError(
      "This file has more than 20,000 items, which is the limit for an import.",
    );
  }
  for (const [key, item] of items) {
    const problem = problemWith(key, item);
    if (problem) throw new BackupError(problem);
  }
  for (const { id, size } of uploadsIn(items)) {
    const content = uploads.get(id);
    if (content !== undefined && atob(content).length !== size) throw new BackupError(DAMAGED);
  }
  return { items, uploads };
}

function problemWith(key: string, item: Item): string | undefined {
  if (!/^[\w-]+:/.test(key) || key === UNDO_KEY || !isItem(item) || !isShallow(item))
    return DAMAGED;
  const kind = kinds.get(partsOf(key).kind);
  if (kind && item.version > kind.version) return NEWER;
  return kind && !kind.isValid(item.value) ? DAMAGED : undefined;
}

/** Whatever goes through a value recursively, as an export does, must be able to finish. */
function isShallow(value: unknown, levels = MAX_NESTING): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => isShallow(inner, levels - 1));
}
