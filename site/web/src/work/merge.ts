/** Compares a file's work with this browser's, and brings in what the learner agrees to. */

import { fingerprint, isEdit } from "../cell/edits.ts";
import {
  discardUploads,
  ID_PREFIX,
  isProjectId,
  type Project,
  uploadsIn,
} from "../playground/saved.ts";
import "../page/saved-progress.ts"; // Opening its stores lets an import check their items.
import type { Item, WriteFailure } from "../storage.ts";
import "./copies.ts";
import type { Backup } from "./backup.ts";
import { allItems, type Changes, type Items, partsOf, writeItems } from "./items.ts";
import { replacedItems, UNDO_KEY, undoItem } from "./last-import.ts";
import { newId, readUploads, writeUploads } from "./uploads.ts";
import { withoutKeysIn } from "./without-keys.ts";

/** What is taken or kept as one: a project with its edits, or any other single item. */
export interface Piece {
  id: string;
  theirs: Items;
  /** Empty if the piece is new to this browser. */
  mine: Items;
}

/** The pieces of the file that this browser lacks, or has another version of. */
export function differences(backup: Backup): Piece[] {
  // Without keys, or each file that had one removed would differ from its own export.
  const here = piecesOf(withoutKeysIn(allItems()));
  return [...piecesOf(backup.items)]
    .map(([id, theirs]) => ({ id, theirs, mine: here.get(id) ?? new Map() }))
    .filter(({ id, mine }) => !(mine.size && partsOf(id).kind === "visited"))
    .filter(({ theirs, mine }) => contentOf(theirs) !== contentOf(mine) && !isNewer(mine, theirs));
}

/** The file's version of a project as a new one, so that both can be kept. */
export const asCopy = ({ id, theirs }: Piece): Piece => copyOfProject(id, theirs, "imported");

export function copyOfProject(id: string, original: Items, remark: string): Piece {
  const [old, owner] = [partsOf(id).owner, ID_PREFIX + newId()];
  const items = [...original].map(([key, item]) => {
    const project = item.value as Project;
    const value = key === id ? { ...project, title: `${project.title} (${remark})` } : item.value;
    return [key.replace(old, owner), { ...item, value }] as const;
  });
  return { id: `projects:${owner}`, theirs: new Map(items), mine: new Map() };
}

/** The first project is stored as edits alone until its files change, and those are not enough. */
export const canCopy = ({ id, theirs }: Piece) => id.startsWith("projects:") && theirs.has(id);

/** Takes all of these pieces or none. "stale" is when one has changed here since it was compared. */
export async function take(
  backup: Backup,
  pieces: Piece[],
): Promise<WriteFailure | "stale" | null> {
  if (!pieces.length) return null;
  const listed = pieces.flatMap(({ theirs }) => uploadsIn(theirs)).map(({ id }) => id);
  const present = await readUploads(listed);
  const wanted = new Set(listed.filter((id) => !present.has(id)));
  const uploads = new Map([...backup.uploads].filter(([id]) => wanted.has(id)));
  const keptForUndo = uploadsIn(replacedItems()).map(({ id }) => id);
  const result = (await writeUploads(uploads)) ?? replace(pieces);
  await discardUploads([...uploads.keys(), ...keptForUndo]);
  return result;
}

function replace(pieces: Piece[]): WriteFailure | "stale" | null {
  const items = allItems();
  const [stored, compared] = [piecesOf(items), piecesOf(withoutKeysIn(items))];
  if (pieces.some(({ id, mine }) => contentOf(compared.get(id) ?? new Map()) !== contentOf(mine))) {
    return "stale";
  }
  const changes: Changes = new Map();
  const replaced = pieces.map(({ id, theirs, mine }) => {
    const before: Items = stored.get(id) ?? new Map();
    const after = new Map(theirs);
    for (const [key, item] of before) {
      // A file that differs only by a key that the export removed keeps that key.
      if (substanceOf(mine.get(key)) === substanceOf(theirs.get(key))) after.set(key, item);
      changes.set(key, null);
    }
    for (const [key, item] of after) changes.set(key, item);
    return { id, before: Object.fromEntries(before), after: fingerprintOf(after) };
  });
  return writeItems(changes.set(UNDO_KEY, undoItem(replaced)));
}

export function piecesOf(items: Items): Map<string, Items> {
  const pieces = new Map<string, Items>();
  for (const [key, item] of items) {
    const { owner } = partsOf(key);
    const id = isProjectId(owner) ? `projects:${owner}` : key;
    pieces.set(id, (pieces.get(id) ?? new Map()).set(key, item));
  }
  return pieces;
}

export const fingerprintOf = (items: Items): string => fingerprint(contentOf(items));

function contentOf(items: Items): string {
  return JSON.stringify([...items.keys()].sort().map((key) => [key, substanceOf(items.get(key))]));
}

/** Two edits with one text are the same work, whatever else they record. */
function substanceOf(item: Item | undefined): string {
  return JSON.stringify(isEdit(item?.value) ? item.value.text : item?.value);
}

/** Whether a newer version of the site saved any of these, which nothing here may replace. */
function isNewer(mine: Items, theirs: Items): boolean {
  return [...mine].some(([key, { version }]) => version > (theirs.get(key)?.version ?? version));
}
