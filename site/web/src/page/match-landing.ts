/** Scrolls to a match and marks it, in prose or in any tab of a cell. */

import type { Controller } from "../cell/controller.ts";
import { cells } from "../tutor/cells.ts";
import { readMatch } from "./match-link.ts";
import { bestPlace, type Span, spansOf } from "./match-text.ts";

type Block = { text: string; element: HTMLElement; file?: { cell: Controller; name: string } };

const HEADINGS = ":is(h1, h2, h3, h4, h5, h6)[id]";
const BLOCKS = "h1, h2, h3, h4, h5, h6, p, li, tr, summary, figcaption, pre, figure.cell";
/** What the search does not read, and the insides of a cell, whose files are asked for instead. */
const UNREAD = "[data-pagefind-ignore], [data-pagefind-ignore] *, figure.cell *";
const CHANGES = { childList: true, subtree: true, characterData: true };

let watcher: MutationObserver | undefined;

export async function land(fragment: string): Promise<void> {
  const match = readMatch(fragment);
  if (!match) return;
  const heading = document.getElementById(match.anchor);
  heading?.scrollIntoView();
  const elements = sectionAt(heading);
  await cellsAlive(elements);
  const place = bestPlace(elements.flatMap(blocksOf), match);
  keepMarked(elements, match.words);
  if (!place) return;

  const { element, file } = place.block;
  if (file) return showInCell(file.cell, file.name, place);
  const box = element.closest("details");
  if (box) box.open = true;
  scrollTo(rangeIn(element, place));
}

/** The blocks from a heading, or from the top of the page, to the next heading that has a link. */
function sectionAt(heading: HTMLElement | null): HTMLElement[] {
  const all = [...document.querySelectorAll<HTMLElement>(`main :is(${BLOCKS}):not(${UNREAD})`)];
  const start = heading ? Math.max(0, all.indexOf(heading)) : 0;
  const end = all.findIndex((element, index) => index > start && element.matches(HEADINGS));
  return all.slice(start, end < 0 ? undefined : end);
}

const cellAt = (figure: HTMLElement) => cells.value.find((cell) => cell.figure === figure);

/** A page that has just opened has only the cells' static code, which is about to be replaced. */
function cellsAlive(elements: HTMLElement[]): Promise<unknown> {
  const figures = elements.filter((element) => element.matches("figure.cell"));
  return Promise.all(figures.map((figure) => until(figure, () => cellAt(figure))));
}

function blocksOf(element: HTMLElement): Block[] {
  const cell = cellAt(element);
  if (!cell) return [{ element, text: element.textContent }];
  const title = { element, text: cell.program.title };
  const tabs = cell.draft.files.filter((file) => !file.hidden);
  return [...tabs.map(({ name, text }) => ({ element, text, file: { cell, name } })), title];
}

/** The editor draws only the lines that are near the window, so it has to do the scrolling. */
async function showInCell(cell: Controller, tab: string, { start }: Span): Promise<void> {
  cell.update({ tab, collapsed: false });
  cell.figure.scrollIntoView();
  const { EditorView } = await import("@codemirror/view");
  const view = await until(cell.figure, () => {
    const editor = cell.figure.querySelector<HTMLElement>(".cell-editor:not([hidden]) .cm-editor");
    return editor && EditorView.findFromDOM(editor);
  });
  // By then the cell has given the editor the tab's text.
  await new Promise(requestAnimationFrame);
  view.dispatch({ effects: EditorView.scrollIntoView(start, { y: "center", x: "center" }) });
}

/** A range has no `scrollIntoView`, and the line of code that holds it may be wider than its box. */
function scrollTo(range: Range): void {
  const holder = range.startContainer.parentElement;
  holder?.scrollIntoView({ block: "center" });
  const code = holder?.closest("pre");
  const beyond = range.getBoundingClientRect().right - (code?.getBoundingClientRect().right ?? 0);
  if (code && beyond > 0) code.scrollBy(beyond + code.clientWidth / 4, 0);
}

/** A highlight changes no element, so it is safe in an editor. It is renewed as that redraws. */
function keepMarked(elements: HTMLElement[], words: string[]): void {
  const mark = () => {
    const shown = elements.flatMap((element) =>
      cellAt(element) ? [...element.querySelectorAll(".cell-title, .cm-line")] : element,
    );
    const ranges = shown.flatMap((each) =>
      spansOf(words, each.textContent).map((span) => rangeIn(each, span)),
    );
    CSS.highlights.set("match", new Highlight(...ranges));
  };
  watcher?.disconnect();
  watcher = new MutationObserver(mark);
  for (const figure of elements.filter(cellAt)) watcher.observe(figure, CHANGES);
  mark();
}

/** A span of an element's text, which may cross several of its text nodes. */
function rangeIn(element: Element, { start, end }: Span): Range {
  const range = new Range();
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let at = 0; at < end && walker.nextNode(); ) {
    const node = walker.currentNode as Text;
    if (at <= start && start < at + node.length) range.setStart(node, start - at);
    if (end <= at + node.length) range.setEnd(node, end - at);
    at += node.length;
  }
  return range;
}

/** Resolves to what `find` gives, once a change inside `element` has made it give something. */
function until<T>(element: Element, find: () => T | null | undefined): Promise<T> {
  return new Promise((resolve) => {
    const look = () => {
      const found = find();
      if (!found) return;
      observer.disconnect();
      resolve(found);
    };
    const observer = new MutationObserver(look);
    observer.observe(element, { ...CHANGES, attributes: true });
    look();
  });
}
