/** One model, loaded into wllama, which is llama.cpp's server as WebAssembly. */

import { type LoadModelParams, Wllama } from "@wllama/wllama/esm/index.js";
import wasmAddress from "@wllama/wllama/esm/wasm/wllama.wasm";
import { Fault } from "./fault.ts";
import { avoidGpu, CONTEXT, hasGpu, threads } from "./hardware.ts";
import { withOneTile } from "./projector.ts";
import type { Call, Model } from "./protocol.ts";
import { blobOf } from "./storage.ts";
import { Vocabulary } from "./vocabulary.ts";

/** llama.cpp's most detailed log is the only place where a stream shows every token. */
const EVERYTHING = 5;
const NEXT_TOKEN = /^slot [^|]*\|[^|]*\| n_gen = \d+, n_remaining = -?\d+, next token: +(\d+)/;
const OUT_OF_MEMORY =
  /out of memory|\bOOM\b|bad_alloc|(failed to|cannot|could not) (alloc|enlarge)/i;
const DAMAGE = /\(ABORT\)|RuntimeError|device lost/i;

/** Fetched by the frame, since the service worker keeps only what a page asks for. */
export async function fetchEngine(): Promise<Blob> {
  const response = await fetch(wasmAddress).catch(() => undefined);
  const bytes = response?.ok && (await response.blob().catch(() => undefined));
  if (bytes) return new Blob([bytes], { type: "application/wasm" });
  throw new Fault({
    message: "The engine that runs the model could not be fetched.",
    next: "Check your connection, reload the page and try again.",
  });
}

export class Llama {
  vocabulary!: Vocabulary;
  usesGpu = false;
  /** Set once the engine has crashed or been unloaded. It cannot be used again. */
  isGone = false;
  onToken = (_id: number) => {};
  #wllama?: Wllama;
  #wasmUrl = "";
  #errors: string[] = [];

  constructor(readonly model: Model) {}

  get context(): number {
    return this.#wllama?.getLoadedContextInfo().n_ctx ?? 0;
  }

  get template(): string {
    return this.#wllama?.getChatTemplate() ?? "";
  }

  async load(): Promise<void> {
    const blobs = await Promise.all(this.model.files.map(blobOf));
    if (blobs[1]) blobs[1] = await withOneTile(blobs[1]);
    this.#wasmUrl = URL.createObjectURL(await fetchEngine());
    this.usesGpu = this.model.use !== "embedding" && (await hasGpu());
    const log = (line: unknown) => this.#read(String(line));
    const error = (...parts: unknown[]) => this.#noteError(parts.join(" "));
    const logger = { debug: log, log, warn: log, error };
    // Its own store for downloads is not used, and the usual one throws where there is no OPFS.
    const wllama = new Wllama({ default: this.#wasmUrl }, { logger, cacheManager: {} as never });
    wllama.setCompat(null); // Or it would fetch another build from a CDN.
    this.#wllama = wllama;
    try {
      const reading = Vocabulary.of(blobs[0] ?? new Blob());
      [this.vocabulary] = await Promise.all([reading, wllama.loadModel(blobs, this.#settings())]);
      if (!this.context) throw new Error("It has no context."); // A failed load does not reject.
    } catch (error) {
      throw this.#lost(error, {
        message: `${this.model.name} could not be loaded.`,
        next: "The file may be damaged, or of a kind that this engine does not know. Delete it in Settings, and download it again or choose another.",
      });
    }
  }

  /** Runs a request. If it fails, the error says whether the request or the engine was at fault. */
  async ask<T>({ signal }: Call, request: (wllama: Wllama) => Promise<T>): Promise<T> {
    this.#errors = [];
    try {
      return await request(this.#wllama as Wllama);
    } catch (error) {
      signal.throwIfAborted();
      const { type, message } = error as Error & { type?: string };
      // When llama.cpp throws, its words go only to the log, and wllama fails on the missing reply.
      const [thrown] = message.startsWith("Invalid typed array length") ? this.#errors : [];
      const refusal = type === "inference_error" ? message : thrown;
      if (refusal && !this.isGone && !OUT_OF_MEMORY.test(refusal)) {
        throw new Fault({ message: refusal });
      }
      throw this.#lost(error, {
        message: "The engine of the device model crashed.",
        next: "Run again, and it starts afresh.",
      });
    }
  }

  unload(): void {
    this.isGone = true;
    this.#wllama?.exit();
    URL.revokeObjectURL(this.#wasmUrl);
  }

  #settings(): LoadModelParams {
    const common = {
      n_threads: threads(),
      n_gpu_layers: this.usesGpu ? undefined : 0,
      n_parallel: 1,
      warmup: false,
      log_level: EVERYTHING as number,
    };
    // A text is embedded in one batch, so the batch is as long as the longest text.
    if (this.model.use === "embedding") {
      return { ...common, embeddings: true, n_ctx: 512, n_batch: 512, n_ubatch: 512 };
    }
    // Stop is noticed between batches, so a batch must take well under a second.
    const batch = this.usesGpu ? 128 : 8 * Math.ceil(threads() / 2);
    return {
      ...common,
      n_ctx: CONTEXT,
      n_batch: batch,
      n_ubatch: batch,
      ctx_shift: false, // It would drop the start of a long conversation without a word.
      jinja: true,
      default_template_kwargs: { enable_thinking: false },
    };
  }

  #read(line: string): void {
    const id = NEXT_TOKEN.exec(line)?.[1];
    if (id) this.onToken(Number(id));
  }

  #noteError(line: string): void {
    this.#errors.push(line);
    if (DAMAGE.test(line)) this.unload(); // That also fails a request that would wait for ever.
  }

  #lost(error: unknown, usual: { message: string; next: string }): Fault {
    this.unload();
    const detail = [...this.#errors.slice(0, 5), String(error)].join("\n");
    if (this.usesGpu) {
      avoidGpu();
      const message = "The model stopped working on this computer's GPU.";
      return new Fault({ message, next: "Run again, and it uses the processor.", detail });
    }
    return OUT_OF_MEMORY.test(detail) ? tooLittleMemory(detail) : new Fault({ ...usual, detail });
  }
}

export function tooLittleMemory(detail: string): Fault {
  return new Fault({
    message: "This device seems to have too little free memory for the model.",
    next: "Close other tabs and apps and try again, or choose a smaller model or a provider in Settings.",
    detail,
  });
}
