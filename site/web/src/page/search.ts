/** The search dialog. It opens at once, so no key is lost while the index loads. */

import { forThisPage } from "./lifetime.ts";

export function mountSearch(): void {
  const dialog = document.querySelector<HTMLDialogElement>("dialog#search");
  if (!dialog) return;
  let loaded = false;

  const open = () => {
    if (document.querySelector("dialog[open]")) return;
    dialog.showModal();
    dialog.querySelector("input")?.select();
    if (loaded) return;
    loaded = true;
    import("./search-results.tsx").then(
      ({ connect }) => connect(dialog),
      () =>
        dialog
          .querySelector("[role=status]")
          ?.replaceChildren("Search could not be loaded. Check your connection and reload."),
    );
  };

  document.querySelector("[data-open-search]")?.addEventListener("click", open);
  dialog.addEventListener("click", (event) => {
    const target = event.target as Element;
    if (target === dialog || target.closest("a, button")) dialog.close();
  });
  const onKey = (event: KeyboardEvent) => {
    const command = event.ctrlKey || event.metaKey;
    const target = event.target as HTMLElement;
    const typing = target.isContentEditable || target.matches("input, textarea, select");
    const asked = command ? event.key === "k" : event.key === "/" && !typing;
    if (!asked || event.defaultPrevented) return;
    event.preventDefault();
    open();
  };
  addEventListener("keydown", onKey, forThisPage());
}
