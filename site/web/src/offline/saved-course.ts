/**
 * The copy of the whole course that a learner asks for.
 *
 * Each deploy's pages are stored under names of their own, and a record says which deploy is the
 * saved one. An update writes that record last, so until then the old copy stays whole and in use.
 */

import { forget, keep, keptPaths, neverChanges, recall } from "./shelf.ts";

/** As `builder/render/offline.py` writes it. The record is a copy of it, kept under the same name. */
export interface Listing {
  version: number;
  deploy: string;
  /** Every file of the site with its size. A page is listed by its folder, as links name it. */
  files: Record<string, number>;
}

const LISTING = "offline.json";
const VERSION = 2;
const DOWNLOADS_AT_ONCE = 4;

export const DEPLOY_PARAMETER = "saved-deploy";

const nameIn = ({ deploy }: Listing, path: string) =>
  neverChanges(path) ? path : `${path}?${DEPLOY_PARAMETER}=${deploy}`;

/** Whether the learner has ever saved the course, in whichever version of the record. */
export async function hasRecord(top: string): Promise<boolean> {
  return (await recall(top, LISTING)) !== undefined;
}

/** Version 1 had no names for a deploy. Its files serve as visited ones until an update. */
export async function savedListing(top: string): Promise<Listing | undefined> {
  const record = await (await recall(top, LISTING))?.json().catch(() => undefined);
  return record?.version === VERSION ? record : undefined;
}

export async function recallSaved(top: string, path: string): Promise<Response | undefined> {
  const listing = await savedListing(top);
  return listing && recall(top, nameIn(listing, path));
}

/** Fails with no network. */
export async function liveListing(top: string): Promise<Listing> {
  const listing = await (await fetch(top + LISTING, { cache: "no-cache" })).json();
  if (listing.version !== VERSION) throw new Error("This page is older than the site.");
  return withWantedFiles(top, listing);
}

/** The device model's engine is left out, unless the learner has already fetched one. */
export async function withWantedFiles(top: string, listing: Listing): Promise<Listing> {
  if ((await keptPaths(top)).some((path) => /^engine\/.*\.wasm$/.test(path))) return listing;
  const files = Object.entries(listing.files).filter(([path]) => !path.startsWith("engine/"));
  return { ...listing, files: Object.fromEntries(files) };
}

/** Looks at every file, since a browser that is short of space may remove some. */
export async function isWhole(top: string, listing: Listing): Promise<boolean> {
  const paths = Object.keys(listing.files);
  return (await Promise.all(paths.map((path) => isSound(top, listing, path)))).every(Boolean);
}

/** Resolves to whether this deploy is now the saved one. It goes on from where a last try ended. */
export async function saveCourse(
  top: string,
  listing: Listing,
  onProgress: (bytes: number) => void,
): Promise<boolean> {
  const files = Object.entries(listing.files);
  let done = 0;
  const saveTheRest = async (): Promise<void> => {
    for (let file = files.pop(); file; file = files.pop()) {
      onProgress(done);
      await saveFile(top, listing, file[0]);
      done += file[1];
    }
  };
  await Promise.allSettled(Array.from({ length: DOWNLOADS_AT_ONCE }, saveTheRest));
  const isSaved =
    (await isWhole(top, listing)) && (await keep(top, LISTING, Response.json(listing)));
  if (isSaved) await forgetOtherDeploys(top, listing);
  return isSaved;
}

/** Fails if the file cannot be fetched. */
export async function saveFile(top: string, listing: Listing, path: string): Promise<void> {
  if (await isSound(top, listing, path)) return;
  const name = nameIn(listing, path);
  const response = await fetch(top + name, { cache: "no-cache" });
  if (!response.ok || response.redirected) throw new Error(`${path} could not be fetched.`);
  await keep(top, name, response);
}

export async function forgetOtherDeploys(top: string, listing: Listing): Promise<void> {
  const names = Object.keys(listing.files).flatMap((path) => [path, nameIn(listing, path)]);
  const wanted = new Set([LISTING, ...names]);
  const others = (await keptPaths(top)).filter((name) => !wanted.has(name));
  await Promise.all(others.map((name) => forget(top, name)));
}

const isPage = (path: string) => /(^|\/|\.html)$/.test(path);

async function isSound(top: string, listing: Listing, path: string): Promise<boolean> {
  const body = await (await recall(top, nameIn(listing, path)))?.blob().catch(() => undefined);
  if (!body) return false;
  if (!isPage(path)) return body.size === listing.files[path];
  // Some hosts add to a page, so its size proves nothing. But one that a host still serves from
  // another deploy asks for scripts that this deploy does not have.
  const html = await body.text();
  // A network's sign-in page can come with the status 200. Each page of ours has a policy.
  const isOurs = !path.endsWith(".html") || neverChanges(path);
  if (isOurs && !html.includes("form-action")) return false;
  const needs = html.matchAll(/<(?:script|link) [^>]*"[./]*(assets\/[^"]+)"/g);
  return [...needs].every(([, asset = ""]) => Object.hasOwn(listing.files, asset));
}
