/** The tutor's part in each cell: it follows which one is in use, and offers help with an error. */

import { useLayoutEffect } from "preact/hooks";
import type { Controller } from "../cell/controller.ts";
import { addCell } from "./cells.ts";
import { launcher } from "./launcher.ts";
import { openTutor } from "./mount.ts";

export function AskAboutError({ cell }: { cell: Controller }) {
  useLayoutEffect(() => addCell(cell), [cell]);
  if (!launcher() || cell.execution?.state !== "error") return null;
  return (
    <div class="cell-actions tutor-offer">
      <button type="button" class="button" onClick={() => openTutor(cell)}>
        <svg class="icon" width="16" height="16" viewBox="0 0 20 20" aria-hidden="true">
          <path d={launcher()?.querySelector("path")?.getAttribute("d") ?? ""} />
        </svg>
        Ask about this error
      </button>
    </div>
  );
}
