/**
 * Model files in IndexedDB, which every course on this origin shares. A file is kept in pieces, so
 * that a download can go on from where it ended.
 */

import { createStore, del, delMany, entries, get, getMany, set, setMany } from "idb-keyval";
import { Fault } from "./fault.ts";
import type { Model, ModelFile } from "./protocol.ts";

export interface Kept {
  pieces: number;
  bytes: number;
  /** Whether it has all arrived, and has passed its check. */
  isWhole: boolean;
  /** What the server called this version of a file that is not pinned. */
  edition?: string;
}

// The format's version is in the names, so what another version saved is never read or changed.
const files = createStore("py_agent_device:1:files", "items");
const added = createStore("py_agent_device:1:added", "items");

export const NOTHING: Kept = { pieces: 0, bytes: 0, isWhole: false };

export function noRoom(): Fault {
  return new Fault({
    message: "This browser has no room for the model. A private window has very little.",
    next: "Use an ordinary window, delete another model in Settings, or free some disk space.",
  });
}

async function explained<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if ((error as Error | null)?.name === "QuotaExceededError") throw noRoom();
    throw new Fault({
      message: "This browser would not store the model.",
      next: "Allow site data for this site, use a window that is not private, and check that the disk has room.",
      detail: String(error),
    });
  }
}

const pieceKeys = ({ key }: ModelFile, { pieces }: Kept) =>
  Array.from({ length: pieces }, (_, index) => [key, index]);

export async function keptOf(file: ModelFile): Promise<Kept> {
  return (await explained(() => get<Kept>(file.key, files))) ?? NOTHING;
}

/** The piece and the count of pieces are written together, so they always agree. */
export async function append(file: ModelFile, kept: Kept, piece: Blob): Promise<Kept> {
  const now = { ...kept, pieces: kept.pieces + 1, bytes: kept.bytes + piece.size };
  const items: [IDBValidKey, unknown][] = [
    [[file.key, kept.pieces], piece],
    [file.key, now],
  ];
  await explained(() => setMany(items, files));
  return now;
}

export function markWhole(file: ModelFile, kept: Kept): Promise<void> {
  return explained(() => set(file.key, { ...kept, isWhole: true }, files));
}

/** As much of the file as is kept. It stays on disk until it is read. */
export async function blobOf(file: ModelFile): Promise<Blob> {
  const keys = pieceKeys(file, await keptOf(file));
  const pieces = await explained(() => getMany<Blob>(keys, files));
  return new Blob(pieces.filter((piece) => piece !== undefined));
}

export async function erase(file: ModelFile): Promise<void> {
  const keys = pieceKeys(file, await keptOf(file));
  await explained(() => delMany([file.key, ...keys], files));
}

/** The models that the learner has added by address or from disk. */
export const addedModels = {
  all: async () => (await explained(() => entries<string, Model>(added))).map(([, it]) => it),
  save: (model: Model) => explained(() => set(model.id, model, added)),
  remove: (id: string) => explained(() => del(id, added)),
};
