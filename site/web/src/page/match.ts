/** Follows a link from the search or the tutor to its match. The code for that loads on demand. */

import { readMatch } from "./match-link.ts";

export function mountMatch(): void {
  addEventListener("hashchange", follow);
  follow();
}

function follow(): void {
  const match = readMatch(location.hash);
  if (!match) return;
  // What stays is a plain link to the section, so a reload or Back keeps the reader's own place.
  history.replaceState(null, "", location.href.replace(/#\?.*|(#[^?]*)\?.*/, "$1"));
  document.getElementById(match.anchor)?.scrollIntoView();
  import("./match-landing.ts").then(({ land }) => land(match));
}
