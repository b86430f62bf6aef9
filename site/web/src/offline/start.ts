/** Starts the service worker, keeps a saved course up to date, and runs the button that saves it. */

import { siteUrl } from "../site.ts";
import { hasRecord, isWhole, liveListing, saveCourse, savedListing } from "./saved-course.ts";
import { pathOf, save } from "./shelf.ts";

const SAVED = "The whole course is saved. It works offline on the practice model.";
const OLDER =
  "The course has changed, and the update did not finish. Your earlier copy is whole and works offline. Check your connection and free space, and save again.";
const NOT_SAVED =
  "The course is not saved: some files are missing. Check your connection and free space, and save again.";

const top = siteUrl("./");
/** Only the home page has these. */
const button = () => document.querySelector<HTMLButtonElement>("[data-save-course]");
const status = () => document.querySelector<HTMLElement>("[data-save-status]");

export async function start(): Promise<void> {
  try {
    await navigator.serviceWorker.register(siteUrl("service-worker.js"));
    await navigator.serviceWorker.ready;
  } catch {
    return; // There are none on plain HTTP, and some browsers block them. The button stays hidden.
  }
  if (performance.getEntriesByType("navigation").some(cameDirect)) {
    save(top, pathOf(top, location.href));
  }
  Object.assign(button() ?? {}, { hidden: false, onclick: saveAndTell });
  if (await hasRecord(top)) saveAndTell();
}

/** The first page of a visit loads before the service worker is there to keep it. */
const cameDirect = (entry: PerformanceEntry) => !(entry as PerformanceNavigationTiming).workerStart;

async function saveAndTell(): Promise<void> {
  button()?.toggleAttribute("disabled", true);
  const outcome = await bringUpToDate();
  status()?.replaceChildren(outcome);
  button()?.toggleAttribute("disabled", false);
}

/** Resolves to what is true of the saved course afterwards. */
async function bringUpToDate(): Promise<string> {
  const saved = await savedListing(top);
  const wasWhole = saved !== undefined && (await isWhole(top, saved));
  if (wasWhole) status()?.replaceChildren(SAVED); // A bad connection can hold up the next line.
  const live = await liveListing(top).catch(() => undefined);
  if (!live || (wasWhole && live.deploy === saved.deploy)) return wasWhole ? SAVED : NOT_SAVED;

  const megabytes = (bytes: number) => Math.round(bytes / 1e6);
  const total = megabytes(Object.values(live.files).reduce((sum, size) => sum + size, 0));
  const show = (done: number) =>
    status()?.replaceChildren(`Saving: ${megabytes(done)} of ${total} MB`);
  if (await saveCourse(top, live, show)) return SAVED;
  return wasWhole ? OLDER : NOT_SAVED;
}
