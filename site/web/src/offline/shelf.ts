/**
 * The browser's cache of this site's files, shared by the pages and the service worker.
 * It may be missing (plain HTTP), blocked or full. That costs time, so no call here fails.
 */

/** Named by the site's address, since several courses can share an origin. */
const open = async (top: string) => caches.open(`py-agent ${top}`);

export async function recall(top: string, path: string): Promise<Response | undefined> {
  return open(top)
    .then((cache) => cache.match(top + path))
    .catch(() => undefined);
}

/** Resolves to whether the file was kept. */
export async function keep(top: string, path: string, response: Response): Promise<boolean> {
  return open(top)
    .then((cache) => cache.put(top + path, response))
    .then(
      () => true,
      () => false,
    );
}

export async function forget(top: string, path: string): Promise<void> {
  await open(top)
    .then((cache) => cache.delete(top + path))
    .catch(() => {});
}

export async function keptPaths(top: string): Promise<string[]> {
  const requests = await open(top)
    .then((cache) => cache.keys())
    .catch(() => []);
  return requests.map(({ url }) => url.slice(top.length));
}

/** Files in these folders are named by their content, so a kept copy is never out of date. */
export const neverChanges = (path: string) => /^(assets|runtime|engine)\//.test(path);

/** Fetch a file and keep it. Resolves to whether it is now kept. */
export async function save(top: string, path: string): Promise<boolean> {
  if (neverChanges(path) && (await recall(top, path))) return true;
  const cache = neverChanges(path) ? "force-cache" : "no-cache";
  const response = await fetch(top + path, { cache }).catch(() => undefined);
  return !!response?.ok && !response.redirected && keep(top, path, response);
}

export const pathOf = (top: string, url: string) =>
  url.slice(top.length).replace(/(index\.html)?([?#].*)?$/, "");
