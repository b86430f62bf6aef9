/** The requests that a program can make. `runner/http/device.py` reads the pieces that are sent. */

import type { Wllama } from "@wllama/wllama/esm/index.js";
import type { Inside, Token } from "../run/events.ts";
import { Fault } from "./fault.ts";
import { threads } from "./hardware.ts";
import { withModel } from "./holder.ts";
import type { Llama } from "./llama.ts";
import type { Call, ChatRequest } from "./protocol.ts";

const SHOWN_TOKENS = 80;
/** How Granite, Qwen and many other models begin a tool call. */
const CALL = "<tool_call>";

/** The fields of llama.cpp's own, beside those of a Chat Completions chunk. */
interface Chunk {
  prompt_progress?: { total: number; cache: number; processed: number; time_ms: number };
  __verbose?: {
    prompt: string;
    stopping_word: string;
    timings: Record<"cache_n" | "prompt_n" | "prompt_ms" | "predicted_ms", number>;
  };
}

export function chat(call: Call, id: string, request: ChatRequest): Promise<void> {
  return withModel(call, id, async (llama) => {
    requireTemplate(llama, request);
    const written: Token[] = [];
    const read = llama.vocabulary.reader();
    llama.onToken = (token) => {
      written.push(read(token));
      const text = written
        .slice(-SHOWN_TOKENS)
        .map(({ text }) => text)
        .join("");
      call.show({ stage: "writing", done: written.length, text });
    };
    const onData = ({ prompt_progress: progress, __verbose: end, ...chunk }: Chunk) => {
      if (progress) {
        const { total, cache, processed: done, time_ms } = progress;
        const pace = done > cache ? time_ms / 1000 / (done - cache) : undefined;
        call.show({ stage: "reading", done, total, secondsLeft: pace && pace * (total - done) });
        return call.send({ prompt_tokens: total });
      }
      if (end) {
        const { cache_n, prompt_n, prompt_ms, predicted_ms } = end.timings;
        const inside: Inside = {
          model: id,
          hardware: llama.usesGpu ? "gpu" : "cpu",
          threads: threads(),
          prompt: end.prompt,
          cached: cache_n,
          read: prompt_n,
          readingMs: prompt_ms,
          written,
          writingMs: predicted_ms,
        };
        call.send({ inside, stop_sequence: end.stopping_word });
      }
      call.send(chunk);
    };
    call.send({ model: id });
    const options = {
      ...withImages(withCallBegun(llama, request)),
      verbose: true,
      return_progress: true,
      onData,
    };
    // The engine looks at an image for many seconds without a pause, so Stop has to end it.
    if (request.images) call.signal.addEventListener("abort", () => llama.unload());
    await llama.ask(call, (wllama) => stream(wllama, options, call.signal)).catch(explainBytes);
  });
}

/** Leaves the prompt in the engine's cache, so that a request that starts like it is quick. */
export function readPrompt(call: Call, id: string, request: ChatRequest): Promise<void> {
  return withModel(call, id, (llama) => {
    llama.onToken = () => {};
    const options = { ...request, max_tokens: 1, return_progress: true, onData() {} };
    return llama.ask(call, (wllama) => stream(wllama, options, call.signal));
  });
}

/** One text at a time, so that Stop and the progress bar have something to go by. */
export function embed(call: Call, id: string, texts: string[]): Promise<void> {
  return withModel(call, id, async (llama) => {
    const data = [];
    let tokens = 0;
    for (const [index, input] of texts.entries()) {
      call.signal.throwIfAborted();
      call.show({ stage: "embedding", done: index, total: texts.length });
      const reply = await llama.ask(call, (wllama) => wllama.createEmbedding({ input }));
      data.push({ object: "embedding", index, embedding: reply.data[0]?.embedding });
      tokens += reply.usage.prompt_tokens;
    }
    const usage = { prompt_tokens: tokens, total_tokens: tokens };
    call.send({ object: "list", model: id, data, usage });
  });
}

async function stream(wllama: Wllama, options: object, abortSignal: AbortSignal): Promise<void> {
  await wllama.createChatCompletion({ ...options, stream: true, abortSignal } as never);
}

/** llama.cpp would go on without the tools, or with a template that the model never learned. */
function requireTemplate({ model, template }: Llama, { tools }: ChatRequest): void {
  if (template && (!tools?.length || /\btools\b/.test(template))) return;
  const lack = template ? "has no place for tools in its chat template" : "has no chat template";
  throw new Fault({
    message: `${model.name} ${lack}, so it cannot answer this request.`,
    next:
      model.use === "vision"
        ? "It answers each request that has an image. Ask about the image in a request with no tools."
        : "Choose a model that was trained to chat and call tools, in Settings.",
  });
}

/** When a call is required, llama.cpp still lets text come first, and a small model never stops. */
function withCallBegun({ template }: Llama, request: ChatRequest): ChatRequest {
  const isAnswered = request.messages.at(-1)?.role === "assistant";
  if (request.tool_choice !== "required" || isAnswered || !template.includes(CALL)) return request;
  const messages = [...request.messages, { role: "assistant", content: CALL }];
  return { ...request, messages, continue_final_message: true, add_generation_prompt: false };
}

/** wllama cannot put part of a character into the JSON of a token's odds. */
function explainBytes(error: Error): never {
  if (!error.message.includes("type_error.316")) throw error;
  const message =
    "It cannot give logprobs where a character takes several tokens, as in Chinese or an emoji";
  throw new Fault({ message });
}

/** Each image has left a mark in the text, where wllama wants its bytes. */
function withImages({ images, ...request }: ChatRequest): object {
  if (!images) return request;
  const waiting = images.data.map((text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
  const messages = request.messages.map((message) => {
    if (typeof message.content !== "string") return message;
    const content = message.content.split(images.mark).flatMap((text, index) => {
      const image = index ? [{ type: "image", data: waiting.shift()?.buffer }] : [];
      return [...image, { type: "text", text }];
    });
    return { ...message, content };
  });
  return { ...request, messages };
}
