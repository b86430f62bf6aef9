/**
 * Lets visited pages open with no network.
 *
 * A page always comes from the network when there is one, and names its scripts and runtime by
 * their content. So a new deploy cannot mix with an old one.
 */

import {
  DEPLOY_PARAMETER,
  forgetOtherDeploys,
  hasRecord,
  type Listing,
  recallSaved,
  saveFile,
  withWantedFiles,
} from "./saved-course.ts";
import { keep, keptPaths, neverChanges, pathOf, recall, save } from "./shelf.ts";

/** On a connection that is up but does not deliver, a kept page is shown after this long. */
const PATIENCE_MS = 4000;

interface WorkerEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}

// TypeScript cannot load a worker's types beside the DOM's.
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** The builder writes this above the script, which is also how a browser notices a deploy. */
declare const THIS_DEPLOY: Listing;

const top = self.registration.scope;
const FILES = THIS_DEPLOY.files;
const isListed = (path: string) => Object.hasOwn(FILES, path);

self.addEventListener("install", (event) => event.waitUntil(self.skipWaiting()));
self.addEventListener("activate", (event) => {
  event.waitUntil(self.clients.claim());
  // Not awaited, because every request of every open page waits for activation.
  renew().catch(() => {});
});

/** Swap the visited files of the last deploy for this one's. A saved course is the page's job. */
async function renew(): Promise<void> {
  if (await hasRecord(top)) return;
  const withoutHash = (path: string) =>
    path.endsWith(".bin") ? path.replace(/-\w+\./, ".") : path;
  const kept = (await keptPaths(top)).map(withoutHash);
  const wanted = Object.keys((await withWantedFiles(top, THIS_DEPLOY)).files).filter(
    (path) =>
      kept.includes(withoutHash(path)) ||
      path === "finished/" ||
      path.startsWith("runtime/py_agent") || // Small, and needed to check an exercise.
      (neverChanges(path) && !path.endsWith(".bin")),
  );
  // A page is replaced only when its scripts are here, and old files go only when no page needs them.
  await Promise.all(wanted.filter(neverChanges).map((path) => saveFile(top, THIS_DEPLOY, path)));
  const pages = wanted.filter((path) => !neverChanges(path));
  const saved = await Promise.all(pages.map((path) => save(top, path)));
  if (saved.every(Boolean) && !(await hasRecord(top))) await forgetOtherDeploys(top, THIS_DEPLOY);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(top)) return;
  const path = pathOf(top, request.url);
  // The page caches the runtime's large files itself, once it has found them sound.
  if (path.endsWith(".bin")) return;
  // A file for the saved course must come from the network, or an old one would pass for new.
  if (new URL(request.url).searchParams.has(DEPLOY_PARAMETER)) return;
  if (path.startsWith("engine/frame-"))
    event.respondWith(keptOrFetched(path, request).then(isolated));
  else if (neverChanges(path)) event.respondWith(keptOrFetched(path, request));
  else if (isListed(path)) event.respondWith(fetchedOrKept(path, event));
  else event.respondWith(fetchedOrSaved(path, request));
});

/** Threads need this header, which a static host cannot be asked to send. */
function isolated(response: Response): Response {
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  headers.set("document-isolation-policy", "isolate-and-credentialless");
  return new Response(response.body, { headers });
}

async function keptOrFetched(path: string, request: Request): Promise<Response> {
  const kept = await recall(top, path);
  // A copy of another size is damaged.
  if (kept && (!isListed(path) || (await kept.clone().blob()).size === FILES[path])) return kept;
  const response = await fetch(request).catch((error) => kept ?? Promise.reject(error));
  if (response.ok) keep(top, path, response.clone());
  return response;
}

/** A saved course from an earlier deploy can have files that this deploy lacks. */
function fetchedOrSaved(path: string, request: Request): Promise<Response> {
  return fetch(request).catch(async () => (await recallSaved(top, path)) ?? Response.error());
}

async function fetchedOrKept(path: string, event: WorkerEvent): Promise<Response> {
  const fetched = fetch(event.request.url, { cache: "no-cache", redirect: "manual" });
  event.waitUntil(fetched.then((r) => r.ok && keep(top, path, r.clone())).catch(() => {}));
  // A visited page may be newer than the scripts that are kept. The saved one never is.
  const kept = (await recallSaved(top, path)) ?? (await recall(top, path));
  if (!kept) return fetched;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  const working = fetched.then((response) => (response.status < 500 ? response : kept));
  return Promise.race([working.catch(() => kept), late]);
}
