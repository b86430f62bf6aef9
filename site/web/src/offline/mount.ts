/** The service worker fetches files as it starts, which can wait until Python has loaded. */
const START_DELAY_MS = 2000;

export function mountOffline(): void {
  setTimeout(() => import("./start.ts").then(({ start }) => start()), START_DELAY_MS);
}
