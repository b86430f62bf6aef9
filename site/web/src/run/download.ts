/** Fetches the runtime's files from the site, and keeps count for the progress bar. */

import { signal } from "@preact/signals-core";
import { keep, recall } from "../offline/shelf.ts";
import { siteUrl } from "../site.ts";
import type { Download } from "./manifest.ts";

/** A download is given up when no byte has come for this long. */
export const STALL_SECONDS = 60;

/** Writing to the cache waits until Python has had the processor to itself. */
const KEEP_DELAY_MS = 700;

export class LoadError extends Error {}

type Progress = { loaded: number; total: number };
const current = new Map<string, Progress>();
let unfinished = 0;
const overall = signal<Progress>({ loaded: 0, total: 0 });

/** Hear about the downloads that are under way, until the returned function is called. */
export function watchProgress(watcher: (progress: Progress) => void): () => void {
  return overall.subscribe((progress) => unfinished && watcher(progress));
}

function report(): void {
  const sum = { loaded: 0, total: 0 };
  for (const { loaded, total } of current.values()) {
    sum.loaded += loaded;
    sum.total += total;
  }
  overall.value = sum;
}

/**
 * Give a file's compressed bytes to `unpack`, which fails if they are damaged. A cache may hold a bad
 * copy, so a failure is followed by one try that goes past every cache.
 */
export async function download<T>(
  file: Download,
  unpack: (packed: ReadableStream<Uint8Array<ArrayBuffer>>) => Promise<T>,
): Promise<T> {
  unfinished++;
  try {
    // The name holds a hash of the content, so any cached copy is current.
    return await attempt(file, "force-cache", unpack).catch(() => attempt(file, "reload", unpack));
  } finally {
    if (--unfinished === 0) current.clear();
  }
}

async function attempt<T>(
  file: Download,
  cache: RequestCache,
  unpack: (packed: ReadableStream<Uint8Array<ArrayBuffer>>) => Promise<T>,
): Promise<T> {
  const progress = { loaded: 0, total: file.size };
  current.set(file.path, progress);
  report();
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), STALL_SECONDS * 1000);
  let timer = watch();
  let cause = "could not be fetched";
  try {
    const top = siteUrl("./");
    const kept = cache === "reload" ? undefined : await recall(top, file.path);
    const response = kept ?? (await fetch(top + file.path, { cache, signal: stalled.signal }));
    if (!response.ok || !response.body) {
      cause = `got HTTP ${response.status} from the site`;
      throw new Error();
    }
    cause = "arrived cut short or damaged";
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    const counter = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
      transform(chunk, next) {
        clearTimeout(timer);
        timer = watch();
        progress.loaded += chunk.length;
        if (!kept) chunks.push(chunk);
        next.enqueue(chunk);
        report();
      },
      flush: () => clearTimeout(timer),
    });
    const unpacked = await unpack(response.body.pipeThrough(counter));
    if (!kept)
      setTimeout(() => keep(top, file.path, new Response(new Blob(chunks))), KEEP_DELAY_MS);
    return unpacked;
  } catch (error) {
    if (stalled.signal.aborted) cause = `stalled for ${STALL_SECONDS} seconds`;
    throw new LoadError(`${file.path} ${cause}`, { cause: error });
  } finally {
    clearTimeout(timer);
  }
}
