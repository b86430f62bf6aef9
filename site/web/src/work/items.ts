/** All of a course's stored items at once, whatever their kind. Keys are not among them. */

import { attempt } from "../attempt.ts";
import {
  failureOf,
  type Item,
  itemChanged,
  PREFIX,
  type WriteFailure,
  watchItems,
} from "../storage.ts";
import { UNDO_KEY } from "./last-import.ts";
import { unsaved } from "./unsaved.ts";

/** By `KIND:NAME`. */
export type Items = Map<string, Item>;

/** Null removes an item. */
export type Changes = Map<string, Item | null>;

export function isItem(item: Partial<Item> | null): item is Item {
  const saved = item?.saved ?? 0;
  const dated = typeof saved === "number" && !Number.isNaN(new Date(saved).getTime());
  return Number.isInteger(item?.version) && item?.value !== undefined && dated;
}

/** `edits:playground/main:tools.py` is of the kind `edits`, for that owner and that file. */
export function partsOf(key: string): { kind: string; owner: string; file: string } {
  const [kind = "", owner = "", ...file] = key.split(":");
  return { kind, owner, file: file.join(":") };
}

export function allItems(): Items {
  watchItems("");
  const items: Items = new Map();
  for (const [key, text] of attempt(() => Object.entries<string>(localStorage)) ?? []) {
    const item = key.startsWith(PREFIX) ? attempt(() => JSON.parse(text)) : null;
    if (isItem(item)) items.set(key.slice(PREFIX.length), item);
  }
  items.delete(UNDO_KEY);
  for (const [key, { version, saved, value }] of unsaved) items.set(key, { version, saved, value });
  return items;
}

/** When any of these items last changed, or 0 if that is not known. */
export function savedAt(items: Items): number {
  return Math.max(0, ...[...items.values()].map((item) => item.saved ?? 0));
}

/** Writes them all or none. */
export function writeItems(changes: Changes): WriteFailure | null {
  const before = new Map<string, string | null>();
  const put = (key: string, text: string | null) =>
    text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text);
  try {
    for (const [name, item] of changes) {
      const text = localStorage.getItem(PREFIX + name);
      put(PREFIX + name, item && JSON.stringify(item));
      before.set(PREFIX + name, text);
    }
  } catch (error) {
    // Backwards, so that each step returns to a state that fitted.
    for (const [key, text] of [...before].reverse()) put(key, text);
    return failureOf(error);
  }
  for (const name of changes.keys()) unsaved.delete(name);
  itemChanged();
  return null;
}

export function eraseItems(): void {
  for (const key of attempt(() => Object.keys(localStorage)) ?? []) {
    if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  }
}
