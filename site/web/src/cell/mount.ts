/** Starts Python loading at once, then fetches the code that brings the page's cells to life. */

import { chosenProvider } from "../keys/store.ts";
import { prepare } from "../run/prepare.ts";
import { programOf } from "./program.ts";

export function mountCells(): void {
  const figures = [...document.querySelectorAll<HTMLElement>("figure.cell")];
  if (!figures[0]) return;
  // Asked for before Python's far larger files, so that Run can be pressed while those arrive.
  const cells = import("./start.tsx");
  // The parser is in that code, so the builder's list is used until the cell can read its edits.
  prepare(programOf(figures[0]).imports ?? [], chosenProvider());
  cells.then(
    ({ start }) => figures.filter((figure) => figure.isConnected).forEach(start),
    () => figures.forEach(reportFailure),
  );
}

function reportFailure(figure: HTMLElement): void {
  const notice = figure.appendChild(document.createElement("p"));
  notice.className = "cell-notice danger";
  notice.textContent = "This cell could not be loaded. Check your connection and reload the page.";
}
