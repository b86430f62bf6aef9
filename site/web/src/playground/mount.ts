/** Connects the playground to its page. Its dialog and its file handling load on first use. */

import { withCode } from "../ui/on-demand.ts";
import type { Playground } from "./playground.ts";

export function mountPlayground(figure: HTMLElement, playground: Playground): void {
  playground.followAddress();

  for (const button of document.querySelectorAll<HTMLButtonElement>("[data-open-projects]")) {
    button.disabled = false;
    button.addEventListener("click", () => {
      const isNew = button.dataset.openProjects === "new";
      withCode(import("./ProjectsDialog.tsx"), (code) => code.showProjects(playground, isNew));
    });
  }

  // Left alone, the editor would paste a dropped file's text.
  const onDrag = (event: DragEvent) => {
    const { id } = playground;
    if (!id || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type !== "drop") return;
    const dropped = [...event.dataTransfer.files];
    withCode(import("./files.ts"), ({ Files }) => new Files(playground, id).upload(dropped));
  };
  figure.addEventListener("dragover", onDrag, { capture: true });
  figure.addEventListener("drop", onDrag, { capture: true });
}
