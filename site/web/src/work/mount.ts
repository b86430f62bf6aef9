/** The buttons for "Your work" and "Finish". Each dialog is loaded when it is first wanted. */

import { edits } from "../cell/edits.ts";
import { isSharedComputer } from "../keys/store.ts";
import { pageEffect } from "../page/lifetime.ts";
import { withCode } from "../ui/on-demand.ts";

export function openWorkDialog(): void {
  withCode(import("./WorkDialog.tsx"), ({ showWork }) => showWork());
}

export function mountWork(): void {
  // Most visitors have no edits, and need not fetch this.
  if (edits.names().length) import("./moves.ts").then(({ moveSavedEdits }) => moveSavedEdits());
  for (const button of document.querySelectorAll("[data-open-work]")) {
    button.addEventListener("click", openWorkDialog);
  }
  for (const button of document.querySelectorAll<HTMLElement>("[data-open-finish]")) {
    pageEffect(() => {
      button.hidden = !isSharedComputer();
      // Finishing must still work after the teacher's server has stopped.
      if (!button.hidden) import("./Finish.tsx").catch(() => {});
    });
    button.addEventListener("click", () => {
      withCode(import("./Finish.tsx"), ({ showFinish }) => showFinish());
    });
  }
}
