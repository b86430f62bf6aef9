/** Brings a model's files into storage, going on from whatever an earlier try left there. */

import { createSHA256, type IHasher } from "hash-wasm";
import { Fault } from "./fault.ts";
import { alone } from "./locks.ts";
import type { Call, Model, ModelFile } from "./protocol.ts";
import { append, blobOf, erase, type Kept, keptOf, markWhole, NOTHING, noRoom } from "./storage.ts";

const PIECE_BYTES = 8_000_000;
const SILENCE_MS = 30_000;
export const PRIVATELY = {
  credentials: "omit",
  referrerPolicy: "no-referrer",
  cache: "no-store",
} as const;

export async function download({ signal, show }: Call, model: Model): Promise<void> {
  const work = async () => {
    const total = model.files.reduce((sum, file) => sum + file.size, 0);
    const kept = await Promise.all(model.files.map(keptOf));
    const before = kept.reduce((sum, { bytes }) => sum + bytes, 0);
    await requireRoom(total - before);
    const began = performance.now();
    let [arrived, shownAt] = [0, 0];
    const count = (bytes: number) => {
      arrived += bytes;
      const elapsed = performance.now() - began;
      if (elapsed < shownAt + 200 && bytes) return;
      shownAt = elapsed;
      const done = Math.min(before + arrived, total);
      const secondsLeft = elapsed > 1000 ? ((total - done) * elapsed) / arrived / 1000 : undefined;
      show({ stage: "downloading", done, total, secondsLeft });
    };
    count(0);
    for (const file of model.files) await new Transfer(file, signal, count).finish();
  };
  await aloneWith(model, signal, work, () => show({ stage: "waiting" }));
}

export async function copy({ signal, show }: Call, source: File, file: ModelFile): Promise<void> {
  await requireGguf(source, source.name);
  let kept = await keptOf(file);
  await requireRoom(file.size - kept.bytes);
  while (kept.bytes < file.size) {
    signal.throwIfAborted();
    show({ stage: "copying", done: kept.bytes, total: file.size });
    const piece = await source.slice(kept.bytes, kept.bytes + PIECE_BYTES).arrayBuffer();
    kept = await append(file, kept, new Blob([piece]));
  }
  await markWhole(file, kept);
}

/** Runs work on a model's files while no other tab is changing them. */
export function aloneWith<T>(
  { files }: Model,
  signal: AbortSignal,
  work: () => Promise<T>,
  onWait?: () => void,
): Promise<T> {
  return alone(`file ${files[0]?.key}`, signal, work, onWait);
}

async function requireRoom(bytes: number): Promise<void> {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate()) ?? {};
  if (bytes > quota - usage) throw noRoom();
}

async function requireGguf(start: Blob, name: string): Promise<void> {
  if ((await start.slice(0, 4).text()) === "GGUF") return;
  throw new Fault({
    message: `${name} is not a GGUF file.`,
    next: "Choose a model's file whose name ends in .gguf.",
  });
}

/** The download of one file. */
class Transfer {
  #kept: Kept = NOTHING;
  #hash?: IHasher;
  /** What has arrived since the last piece was stored. */
  #chunks: Uint8Array<ArrayBuffer>[] = [];
  #arrived = 0;

  constructor(
    private file: ModelFile,
    private signal: AbortSignal,
    private count: (bytes: number) => void,
  ) {}

  async finish(): Promise<void> {
    const { file } = this;
    this.#kept = await keptOf(file);
    if (this.#kept.isWhole) return;
    this.#arrived = this.#kept.bytes;
    if (file.pinned) this.#hash = await hashOf(await blobOf(file), this.signal);

    let start = 0;
    for (const { url, size } of file.parts) {
      // A connection that drops is tried again for as long as each try brings something.
      while (this.#arrived < start + size) {
        await this.#fetchRest(new URL(url, location.href), this.#arrived - start, size);
      }
      start += size;
    }
    if (this.#hash && this.#hash.digest() !== file.key) {
      await erase(file);
      throw new Fault({
        message: "The downloaded file is not the one that this course expects, so it was deleted.",
        next: "Download it again. If that fails too, something on your network may be changing it.",
      });
    }
    await markWhole(file, this.#kept);
  }

  async #fetchRest(url: URL, from: number, size: number): Promise<void> {
    const before = this.#arrived;
    const ended = new AbortController();
    let timer = setTimeout(() => ended.abort(), SILENCE_MS);
    try {
      const response = await fetch(url, {
        ...PRIVATELY,
        headers: from ? { range: `bytes=${from}-` } : {},
        signal: AbortSignal.any([this.signal, ended.signal]),
      });
      await this.#accept(response, url);
      // A server that knows no ranges sends the whole file again.
      let position = response.status === 206 ? from : 0;
      for await (const chunk of chunksOf(response.body ?? new Blob().stream())) {
        clearTimeout(timer);
        timer = setTimeout(() => ended.abort(), SILENCE_MS);
        const wanted = chunk.subarray(Math.max(0, from - position), size - position);
        await this.#take(wanted, url);
        position += chunk.length;
        if (position >= size) break;
      }
    } catch (error) {
      if (error instanceof Fault) throw error;
    } finally {
      clearTimeout(timer);
      ended.abort();
    }
    await this.#store(url);
    this.signal.throwIfAborted();
    if (this.#arrived > before) return;
    throw new Fault({
      message: this.#arrived
        ? `The download from ${url.host} was cut off.`
        : `The model could not be fetched from ${url.host}.`,
      next: "Check your connection and try again. What has arrived is kept.",
    });
  }

  async #accept({ ok, status, headers }: Response, url: URL): Promise<void> {
    if (!ok || headers.get("content-type")?.startsWith("text/html")) {
      throw new Fault({
        message: `${url.host} answered with ${ok ? "a web page" : `HTTP ${status}`}, and not with the model.`,
        next: "Your network may block it, or need you to sign in. You can also choose a file from disk in Settings.",
      });
    }
    if (this.file.pinned) return;
    // With no hash to check, two versions of a file must not be joined.
    const edition = headers.get("etag") ?? headers.get("last-modified") ?? "";
    if (this.#kept.bytes && edition !== this.#kept.edition) {
      await erase(this.file);
      throw new Fault({
        message: `The file at ${url.host} changed during the download.`,
        next: "Delete the model in Settings, and add its address again.",
      });
    }
    this.#kept = { ...this.#kept, edition };
  }

  async #take(bytes: Uint8Array<ArrayBuffer>, url: URL): Promise<void> {
    this.#chunks.push(bytes);
    this.#hash?.update(bytes);
    this.#arrived += bytes.length;
    this.count(bytes.length);
    if (this.#arrived - this.#kept.bytes >= PIECE_BYTES) await this.#store(url);
  }

  async #store(url: URL): Promise<void> {
    const piece = new Blob(this.#chunks.splice(0));
    if (!piece.size) return;
    if (!this.#kept.bytes) await requireGguf(piece, `The file at ${url.host}`);
    this.#kept = await append(this.file, this.#kept, piece);
  }
}

async function hashOf(blob: Blob, signal: AbortSignal): Promise<IHasher> {
  const hash = await createSHA256();
  for await (const chunk of chunksOf(blob.stream())) {
    signal.throwIfAborted();
    hash.update(chunk);
  }
  return hash;
}

/** Safari cannot loop over a stream. */
async function* chunksOf<T>(stream: ReadableStream<T>): AsyncGenerator<T> {
  const reader = stream.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
}
