/** A page can end while the document lives on (`navigation.ts`), so what it starts must be stopped. */

import { effect } from "@preact/signals-core";

let page = new AbortController();

/** The options for a listener on the window or the document, which must end with this page. */
export const forThisPage = () => ({ signal: page.signal });

export function onLeave(cleanUp: () => void): void {
  page.signal.addEventListener("abort", cleanUp);
}

export function pageEffect(work: () => void): void {
  onLeave(effect(work));
}

export function endPage(): void {
  page.abort();
  page = new AbortController();
}
