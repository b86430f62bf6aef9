/** The file that holds all of a learner's work. docs/your-work.md describes it. */

import { uploadsIn } from "../cell/playground/saved.ts";
import { site } from "../site.ts";
import { kinds } from "../storage.ts";
import { allItems, type Items, isItem, partsOf, withoutSecretsIn } from "./items.ts";
import { fetchCells, withEditsMoved } from "./moves.ts";
import { holdsKey, readUploads } from "./uploads.ts";

const FORMAT = "py_agent work";
const VERSION = 1;
const MAX_BYTES = 300_000_000;
const MAX_ITEMS = 20_000;
const MAX_NESTING = 100;

const FOREIGN = "This is not a file of exported work. Choose one that Export made.";
const DAMAGED = "This file is incomplete or damaged. Export it again, or copy the whole of it.";
const NEWER = "A newer version of this site made this file. Reload the page, and try again.";

export interface Backup {
  items: Items;
  /** The content of data files, by id. */
  uploads: Map<string, string>;
}

/** The message is for the learner. */
export class BackupError extends Error {}

/** `cleaned` is whether a secret was removed, and `leftOut` names data files that hold a key. */
export async function writeBackup() {
  const stored = allItems();
  const items = withoutSecretsIn(stored);
  const listed = uploadsIn(items);
  const uploads = await readUploads(listed.map(({ id }) => id));
  const leftOut = listed.filter(({ id, name }) => holdsKey(name, uploads.get(id) ?? ""));
  for (const { id } of leftOut) uploads.delete(id);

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
  const cleaned = JSON.stringify([...items]) !== JSON.stringify([...stored]);
  return { file, cleaned, leftOut: leftOut.map(({ name }) => name) };
}

/** Checks the whole file, and changes nothing. */
export async function readBackup(file: Blob): Promise<Backup> {
  if (file.size > MAX_BYTES) {
    throw new BackupError("This file is over 300 MB, so Export did not make it. Choose another.");
  }
  const text = await file.text();
  const cells = await fetchCells();
  try {
    const { items, uploads } = parse(JSON.parse(text));
    return { items: withEditsMoved(items, cells ?? []), uploads };
  } catch (error) {
    if (error instanceof BackupError) throw error;
    throw new BackupError(!text || text.slice(0, 200).includes(FORMAT) ? DAMAGED : FOREIGN);
  }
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
    if (!/^[\w-]+:/.test(key) || !isItem(item) || !isShallow(item)) throw new BackupError(DAMAGED);
    const kind = kinds.get(partsOf(key).kind);
    if (kind && item.version > kind.version) throw new BackupError(NEWER);
    if (kind && !kind.isValid(item.value)) throw new BackupError(DAMAGED);
  }
  for (const { id, size } of uploadsIn(items)) {
    const content = uploads.get(id);
    if (content !== undefined && atob(content).length !== size) throw new BackupError(DAMAGED);
  }
  return { items, uploads };
}

/** Whatever goes through a value recursively, as an export does, must be able to finish. */
function isShallow(value: unknown, levels = MAX_NESTING): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => isShallow(inner, levels - 1));
}
