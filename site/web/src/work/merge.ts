/** Compares a file's work with this browser's, and brings in what the learner agrees to. */

import { isEdit } from "../cell/edits.ts";
import {
  discardUploads,
  ID_PREFIX,
  isProjectId,
  type Project,
  uploadsIn,
} from "../cell/playground/saved.ts";
import "../page/saved-progress.ts"; // Opening its stores lets an import check their items.
import type { Item, WriteFailure } from "../storage.ts";
import "./copies.ts";
import type { Backup } from "./backup.ts";
import { allItems, type Items, partsOf, withoutSecretsIn, writeItems } from "./items.ts";
import { newId, readUploads, writeUploads } from "./uploads.ts";

/** What is taken or kept as one: a project with its edits, or any other single item. */
export interface Piece {
  id: string;
  theirs: Items;
  /** Empty if the piece is new to this browser. */
  mine: Items;
}

/** The pieces of the file that this browser lacks, or has another version of. */
export function differences(backup: Backup): Piece[] {
  // Without secrets, or each file that had one removed would differ from its own export.
  const here = piecesOf(withoutSecretsIn(allItems()));
  return [...piecesOf(backup.items)]
    .map(([id, theirs]) => ({ id, theirs, mine: here.get(id) ?? new Map() }))
    .filter(({ id, mine }) => !(mine.size && partsOf(id).kind === "visited"))
    .filter(({ theirs, mine }) => contentOf(theirs) !== contentOf(mine) && !isNewer(mine, theirs));
}

/** The file's version of a project as a new one, so that both can be kept. */
export function asCopy({ id, theirs }: Piece): Piece {
  const [old, owner] = [partsOf(id).owner, ID_PREFIX + newId()];
  const items = [...theirs].map(([key, item]) => {
    const project = item.value as Project;
    const value = key === id ? { ...project, title: `${project.title} (imported)` } : item.value;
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
  const idsOf = (side: "theirs" | "mine") =>
    pieces.flatMap((piece) => uploadsIn(piece[side])).map(({ id }) => id);
  const present = await readUploads(idsOf("theirs"));
  const wanted = new Set(idsOf("theirs").filter((id) => !present.has(id)));
  const uploads = new Map([...backup.uploads].filter(([id]) => wanted.has(id)));
  const result = (await writeUploads(uploads)) ?? replace(pieces);
  await discardUploads([...uploads.keys(), ...idsOf("mine")]);
  return result;
}

function replace(pieces: Piece[]): WriteFailure | "stale" | null {
  const now = piecesOf(withoutSecretsIn(allItems()));
  const changes = new Map<string, Item | null>();
  for (const { id, theirs, mine } of pieces) {
    if (contentOf(now.get(id) ?? new Map()) !== contentOf(mine)) return "stale";
    for (const key of mine.keys()) changes.set(key, null);
    for (const [key, item] of theirs) changes.set(key, item);
  }
  return writeItems(changes);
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

function contentOf(items: Items): string {
  return JSON.stringify([...items.keys()].sort().map((key) => [key, substanceOf(items.get(key))]));
}

/** Two edits with one text are the same work, whatever else they record. */
function substanceOf(item: Item | undefined): unknown {
  return isEdit(item?.value) ? item.value.text : item?.value;
}

/** Whether a newer version of the site saved any of these, which nothing here may replace. */
function isNewer(mine: Items, theirs: Items): boolean {
  return [...mine].some(([key, { version }]) => version > (theirs.get(key)?.version ?? version));
}
