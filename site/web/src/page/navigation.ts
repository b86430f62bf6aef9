/** Goes from page to page inside one document, once that holds something that is slow to load. */

import { siteUrl } from "../site.ts";

let isWorthKeeping = false;

export function keepDocument(): void {
  isWorthKeeping = true;
}

/** `mount` brings a new page to life. A browser with no Navigation API loads each page afresh. */
export function followLinks(mount: () => void): void {
  let shown = location.pathname;

  window.navigation?.addEventListener("navigate", (event) => {
    const { canIntercept, downloadRequest, navigationType, destination, signal } = event;
    const { origin, pathname } = new URL(destination.url);
    if (!canIntercept || downloadRequest !== null || navigationType === "reload") return;
    // After a reload, Back can still lead to another page of what was one document.
    const isWanted = destination.sameDocument ? pathname !== shown : isWorthKeeping;
    if (!isWanted || !isPage(origin + pathname)) return;

    const left = location.pathname === shown ? navigation.currentEntry?.key : undefined;
    const fetching = import("./swap.ts")
      .then(({ fetchPage }) => fetchPage(destination.url, signal))
      .catch(() => undefined);
    const handler = async () => {
      document.body.inert = true; // Its links are relative to the address that has just been left.
      const swap = await fetching;
      if (signal.aborted) return;
      // An ordinary load shows whatever is there: a newer deploy, a file or an error.
      if (!swap) return location.reload();
      shown = pathname;
      swap(event, left);
      mount();
    };
    // Where the browser allows it, the old page and its address stay until the new one is here.
    const precommitHandler = event.cancelable ? async () => void (await fetching) : undefined;
    event.intercept({ precommitHandler, handler, scroll: "manual" });
  });

  // A navigation was stopped. Unless another has taken its place, page and address must agree.
  const settle = () => {
    if (navigation.transition) return;
    if (location.pathname === shown) document.body.inert = false;
    else location.reload();
  };
  window.navigation?.addEventListener("navigateerror", () => setTimeout(settle));
}

/** Finish must end the document, and all that it holds. */
function isPage(address: string): boolean {
  const isOurs = address.startsWith(siteUrl("./")) && /\/(index\.html)?$/.test(address);
  return isOurs && address !== siteUrl("finished/");
}
