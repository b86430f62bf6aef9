/** Moves saved edits to the cells that they belong to today, in this browser or in an import. */

import { type Edit, editName, edits, isEdit } from "../cell/edits.ts";
import { site, siteUrl } from "../site.ts";
import { type Clue, claims, exerciseOf, type KnownCell } from "./claims.ts";
import { allItems, type Changes, type Items, partsOf, writeItems } from "./items.ts";

/** Undefined if the list cannot be fetched. Every edit then stays where it is. */
export function fetchCells(): Promise<KnownCell[] | undefined> {
  return fetch(siteUrl(site.cells))
    .then((response) => response.json())
    .catch(() => undefined);
}

export async function moveSavedEdits(): Promise<void> {
  const cells = await fetchCells();
  const changes = movesIn(allItems(), cells ?? []);
  // If storage is too full for this, the edits stay as they are and are listed in "Your work".
  if (changes.size) writeItems(changes);
}

export function withEditsMoved(items: Items, cells: KnownCell[]): Items {
  const moved = new Map(items);
  for (const [key, item] of movesIn(items, cells)) {
    if (item) moved.set(key, item);
    else moved.delete(key);
  }
  return moved;
}

function movesIn(items: Items, cells: KnownCell[]): Changes {
  const changes: Changes = new Map();
  const current = (key: string) => (changes.has(key) ? changes.get(key) : items.get(key));
  const textAt = (key: string) => (current(key)?.value as Edit | undefined)?.text;

  for (const [edit, slot] of claims(cluesIn(items), cells)) {
    const [from, to] = [keyOf(edit), keyOf(slot)];
    // Other work is never replaced. This edit then stays behind, and is listed in "Your work".
    if (from === to || (current(to) && textAt(to) !== textAt(from))) continue;
    const item = current(to) ?? current(from) ?? null;
    changes.set(from, null).set(to, item);

    const [was, is] = [exerciseOf(edit.owner), exerciseOf(slot.owner)];
    const pass = was !== is && current(`exercises:${was}`);
    if (pass) changes.set(`exercises:${was}`, null).set(`exercises:${is}`, pass);
  }
  return changes;
}

function keyOf({ owner, file }: { owner: string; file: string }): string {
  return `edits:${editName({ id: owner }, file)}`;
}

/** The edits of the course's own cells, newest first. Those of projects and links never move. */
function cluesIn(items: Items): Clue[] {
  const isTheCourses = (owner: string) =>
    /^(lessons\/|home\/|glossary\/|playground\/main$)/.test(owner) &&
    !items.has(`projects:${owner}`);
  return [...items]
    .toSorted(([, a], [, b]) => (b.saved ?? 0) - (a.saved ?? 0))
    .flatMap(([key, { version, value }]) => {
      const { kind, owner, file } = partsOf(key);
      const isMovable = kind === "edits" && version === edits.version && isTheCourses(owner);
      return isMovable && isEdit(value) ? [{ ...value, owner, file }] : [];
    });
}
