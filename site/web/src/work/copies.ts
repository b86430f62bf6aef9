/** Whole programs that no cell shows: one from a link, or code that something else replaced. */

import { fits, type Shape } from "../run/untrusted.ts";
import type { WriteFailure } from "../storage.ts";
import { openWork } from "./unsaved.ts";
import { newId } from "./uploads.ts";

export interface Copy {
  title: string;
  entry: string;
  files: { name: string; text: string }[];
  /** Why it was kept, in words for the learner. */
  reason: string;
  /** As in a project. A link's own copy needs none. */
  fromLink?: boolean;
  /** Set when a button of a cell replaced it: that cell's id, and the time in milliseconds. */
  replaced?: { cell: string; at: number };
  /** The cell offers Undo with this message while its code has this fingerprint. */
  undo?: { message: string; code: string };
}

const SHAPE: Shape = {
  title: "string",
  entry: "string",
  reason: "string",
  files: [{ name: "string", text: "string" }],
  "replaced?": { cell: "string", at: "number" },
  "undo?": { message: "string", code: "string" },
};
const MAX_FOR_A_CELL = 5;

export const LINK_PREFIX = "link-";
export const LINK_REASON = "Your changes to a share link";

/** Whether this is the id of a program from a share link. */
export const isLinkId = (id: string): boolean => id.startsWith(LINK_PREFIX);

export const isCopy = (value: unknown): value is Copy => fits(value, SHAPE);

/** A link's copy has the id of its program, so the edits with that id belong to it. */
export const copies = openWork<Copy>("copies", 1, isCopy);

/** Only what a copy needs of a program. */
export function copyOf(program: Pick<Copy, "title" | "entry" | "files">, reason: string): Copy {
  const files = program.files.map(({ name, text }) => ({ name, text }));
  return { title: program.title, entry: program.entry, files, reason };
}

/** The code that a cell's buttons replaced, newest first, each with its name. */
export function replacedIn(cell: string): [string, Copy][] {
  return copies
    .names()
    .map((name) => [name, copies.read(name)] as [string, Copy])
    .filter(([, copy]) => copy?.replaced?.cell === cell)
    .toSorted(([, a], [, b]) => (b.replaced?.at ?? 0) - (a.replaced?.at ?? 0));
}

/** Gives the name of the copy. */
export function keepReplaced(cell: string, copy: Copy): string {
  const name = newId();
  for (const [oldest] of replacedIn(cell).slice(MAX_FOR_A_CELL - 1)) copies.remove(oldest);
  copies.write(name, { ...copy, replaced: { cell, at: Date.now() } });
  return name;
}

/** Why a copy is in the page alone, if one is. */
export function copyFailure(): WriteFailure | undefined {
  return copies.names().map(copies.failure).find(Boolean);
}
