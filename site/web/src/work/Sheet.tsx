/** The frame of the "Your work" and "Projects" dialogs. */

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import styles from "../../styles/work.css" with { type: "text" };
import { useId } from "../ui/hooks.ts";
import { Icon } from "../ui/Icon.tsx";
import { render } from "../ui/render.ts";
import { addStyles } from "../ui/styles.ts";

addStyles(styles);

/** Draws a sheet until it closes. */
export function showSheet(sheet: VNode): void {
  if (document.querySelector(".sheet[open]")) return;
  const host = document.body.appendChild(document.createElement("div"));
  const remove = () => {
    render(null, host);
    host.remove();
  };
  host.addEventListener("close", remove, { capture: true });
  render(sheet, host);
}

export function closeSheet(): void {
  document.querySelector<HTMLDialogElement>(".sheet[open]")?.close();
}

export function Sheet({ title, children }: { title: string; children: ComponentChildren }) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="sheet" aria-labelledby={id} closedby="any">
      <div class="sheet-head">
        <h2 id={id}>{title}</h2>
        <button
          type="button"
          class="button quiet icon-button"
          aria-label="Close"
          onClick={closeSheet}
        >
          <Icon name="close" />
        </button>
      </div>
      <div class="sheet-body" tabIndex={-1}>
        {children}
      </div>
    </dialog>
  );
}
