/** Puts back what the latest import replaced, and takes out what it added. */

import { discardUploads, uploadsIn } from "../playground/saved.ts";
import type { WriteFailure } from "../storage.ts";
import { copies } from "./copies.ts";
import { allItems, type Changes, type Items, partsOf, writeItems } from "./items.ts";
import { lastImport, UNDO_KEY } from "./last-import.ts";
import { programIn } from "./loose.ts";
import { copyOfProject, fingerprintOf, piecesOf } from "./merge.ts";
import { newId } from "./uploads.ts";

/** Gives the pieces that have changed since the import. They are newer work, so they stay. */
export async function undoImport(): Promise<WriteFailure | Items> {
  const items = allItems();
  const pieces = piecesOf(items);
  const changes: Changes = new Map([[UNDO_KEY, null]]);
  const changed: Items = new Map();
  for (const { id, before, after } of lastImport()?.pieces ?? []) {
    const now: Items = pieces.get(id) ?? new Map();
    const earlier: Items = new Map(Object.entries(before));
    const stays = now.size > 0 && fingerprintOf(now) !== after;
    for (const [key, item] of now) {
      if (stays) changed.set(key, item);
      else changes.set(key, null);
    }
    for (const [key, item] of stays ? setAside(id, earlier) : earlier) changes.set(key, item);
  }
  const failure = writeItems(changes);
  await discardUploads(uploadsIn(items).map(({ id }) => id));
  return failure ?? changed;
}

/** The code of a piece, under a new name. */
function setAside(id: string, items: Items): Items {
  if (id.startsWith("projects:") && items.has(id)) {
    return copyOfProject(id, items, "before the import").theirs;
  }
  const program = programIn(partsOf(id).owner, items);
  const value = { ...program, reason: "Before an import" };
  const item = { version: copies.version, saved: Date.now(), value };
  return new Map(program.files.length ? [[`copies:${newId()}`, item]] : []);
}
