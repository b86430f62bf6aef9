/** The page's live cells, and which of them goes with a question. */

import { signal } from "@preact/signals-core";
import type { Controller } from "../cell/controller.ts";

export const cells = signal<Controller[]>([]);
/** The one that the learner last worked in, or chose in the panel. */
export const currentCell = signal<Controller>();
/** Once the learner says to send no code, working in a cell does not undo that. */
let withheld = false;

/** Returns the function that removes it. */
export function addCell(cell: Controller): () => void {
  const follow = () => withheld || chooseCell(cell);
  const removed = new AbortController();
  // Safari gives a button no focus when it is clicked.
  for (const type of ["focusin", "click"]) cell.figure.addEventListener(type, follow, removed);
  cells.value = [...cells.peek(), cell];
  return () => {
    removed.abort();
    cells.value = cells.peek().filter((other) => other !== cell);
    if (currentCell.peek() === cell) currentCell.value = undefined;
  };
}

export function chooseCell(cell: Controller | undefined): void {
  currentCell.value = cell;
  withheld = !cell;
}
