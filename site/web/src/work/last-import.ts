/** What the latest import replaced. It is stored, so that Undo outlasts a reload. */

import { fits } from "../run/untrusted.ts";
import { type Item, openStore } from "../storage.ts";

/** One for each piece that was imported. */
export interface Replaced {
  id: string;
  /** Empty if the piece was new to this browser. */
  before: Record<string, Item>;
  /** The fingerprint of the piece as the import left it. */
  after: string;
}

/** This kind belongs to one browser, and is never exported. */
export const UNDO_KIND = "undo";
export const UNDO_KEY = `${UNDO_KIND}:import`;

const store = openStore<{ at: number; pieces: Replaced[] }>(UNDO_KIND, 1, (value) =>
  fits(value, { at: "number", pieces: [{ id: "string", before: {}, after: "string" }] }),
);

export const lastImport = () => store.read("import");

export function undoItem(pieces: Replaced[]): Item {
  return { version: store.version, value: { at: Date.now(), pieces } };
}

export function replacedItems(): Map<string, Item> {
  return new Map(lastImport()?.pieces.flatMap(({ before }) => Object.entries(before)));
}
