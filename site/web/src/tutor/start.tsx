/** Opens and closes the panel: beside the text on a wide screen, and over it on a narrow one. */

import styles from "../../styles/tutor-panel.css" with { type: "text" };
import type { Controller } from "../cell/controller.ts";
import { forThisPage, onLeave } from "../page/lifetime.ts";
import { render } from "../ui/render.ts";
import { addStyles } from "../ui/styles.ts";
import { chooseCell } from "./cells.ts";
import { Conversation } from "./conversation.ts";
import { launcher } from "./launcher.ts";
import { loadMaterial } from "./material.ts";
import { Panel } from "./Panel.tsx";
import { cleaned } from "./workspace.ts";

const wide = matchMedia("(width >= 64rem)");
let showPanel: ((failed?: Controller) => void) | undefined;

addStyles(styles);

/** With a cell, the panel opens ready to ask about its error. With none, it opens or closes. */
export function show(failed?: Controller): void {
  showPanel ??= createPanel();
  showPanel(failed);
}

/** Each page has its own. Returns the function that shows it. */
function createPanel(): (failed?: Controller) => void {
  const conversation = new Conversation();
  /** A sheet is a modal dialog. A panel is none, so search and the page's shortcuts keep working. */
  const sheet = document.createElement("dialog");
  const side = document.createElement("aside");
  const panel = document.createElement("div");
  let opener: Element | null = null;

  panel.className = "tutor";
  panel.dataset.testid = "tutor";
  sheet.className = "tutor-sheet";
  side.className = "tutor-side";
  side.hidden = true;
  for (const host of [sheet, side]) {
    host.setAttribute("aria-labelledby", "tutor:title");
    document.querySelector(".frame")?.append(host);
  }
  side.append(panel);
  const draw = () => render(<Panel conversation={conversation} close={close} />, panel);
  draw();
  // An answer from before a reload gets its links back. If this fails, the next question says so.
  loadMaterial().then(draw, () => {});

  side.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  sheet.addEventListener("close", () =>
    launcher()?.setAttribute("aria-expanded", String(isOpen())),
  );
  sheet.addEventListener("click", ({ target }) => {
    // The sheet covers the heading that a link leads to.
    if (target === sheet || (target as Element).closest("a[href^='#']")) sheet.close();
  });
  wide.addEventListener("change", () => isOpen() && place(true), forThisPage());

  onLeave(() => {
    showPanel = undefined;
  });

  function toggle(failed?: Controller): void {
    if (!failed && isOpen()) {
      close();
      return;
    }
    opener = document.activeElement;
    if (failed) {
      failed.update({ fullScreen: false });
      chooseCell(failed);
      conversation.offer(questionAbout(failed));
    }
    // A cell that was full screen has made the rest of the page inert until it is drawn again.
    setTimeout(() => {
      place(true);
      panel.querySelector("textarea")?.focus({ preventScroll: true });
    });
  }

  function close(): void {
    place(false);
    const back = opener instanceof HTMLElement && opener.isConnected ? opener : launcher();
    back?.focus({ preventScroll: true });
  }

  function isOpen(): boolean {
    return sheet.open || !side.hidden;
  }

  function place(open: boolean): void {
    // The text reflows as the panel takes or gives back its room. The reader must not lose their place.
    const blocks = [...document.querySelectorAll("article > *")];
    const reading = blocks.find((block) => block.getBoundingClientRect().bottom > innerHeight / 3);
    const top = () => reading?.getBoundingClientRect().top ?? 0;
    const before = top();

    const host = wide.matches ? side : sheet;
    if (panel.parentElement !== host) host.append(panel);
    side.hidden = !open || host !== side;
    if (open && host === sheet) sheet.showModal();
    else sheet.close();
    launcher()?.setAttribute("aria-expanded", String(open));
    if (scrollY) scrollBy(0, top() - before);
    if (open) panel.querySelector(".tutor-turn:last-of-type")?.scrollIntoView({ block: "nearest" });
  }

  return toggle;
}

/** It names the error, so that a search with no key has something to go on. */
function questionAbout(cell: Controller): string {
  const { problems = [], traceback } = cell.execution ?? {};
  const raised = traceback && [traceback.name, traceback.message].filter(Boolean).join(": ");
  // A problem can be one that the program caught, earlier in the run. A traceback is what ended it.
  const [error = ""] = cleaned(cell, [raised ?? problems.at(-1)?.message ?? ""]);
  return `Why did this fail?\n${error.split("\n")[0]?.replace(/^(.{200}).+/u, "$1…")}`.trim();
}
