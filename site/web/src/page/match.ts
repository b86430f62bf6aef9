/** Follows a link from the search or the tutor to its match. The code for that loads on demand. */

export function mountMatch(): void {
  addEventListener("hashchange", follow);
  follow();
}

function follow(): void {
  const { hash, href } = location;
  if (!hash.includes("?mark=")) return;
  // What stays is a plain link to the section, so a reload or Back keeps the reader's own place.
  history.replaceState(null, "", href.replace(/#?\?mark=.*/, ""));
  import("./match-landing.ts").then(({ land }) => land(hash));
}
