/** The learner's saved edits: one item per file, so that two tabs never write over each other. */

import { fits, type Shape } from "../run/untrusted.ts";
import { openWork } from "../work/unsaved.ts";
import type { Program } from "./program.ts";

export interface Edit {
  text: string;
  /** The fingerprint of the text that the learner started from. */
  original: string;
  /** Helps to find the cell again if its id changes. A title that is not its alone is left out. */
  cell?: { title?: string; entry: string };
}

const SHAPE: Shape = { text: "string", "cell?": { "title?": "string", entry: "string" } };

export const isEdit = (value: unknown): value is Edit => fits(value, SHAPE);

export const edits = openWork<Edit>("edits", 1, isEdit, { asks: true });

export function editName(program: Pick<Program, "id">, file: string): string {
  return `${program.id}:${file}`;
}

/** FNV-1a. The browser's own hashes are missing on plain HTTP. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `${text.length}-${(hash >>> 0).toString(36)}`;
}
