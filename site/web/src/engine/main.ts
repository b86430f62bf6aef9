/**
 * The hidden frame in which the device model lives. It is a frame because a frame can be isolated,
 * and so have threads, while the page around it stays as it is. `device/frame.ts` calls it.
 */

import { chat, embed, readPrompt } from "./answers.ts";
import { addAddress, addFile, find, list, remove } from "./catalog.ts";
import { config } from "./config.ts";
import { download } from "./download.ts";
import { failureOf } from "./fault.ts";
import { hasGpu, requireSupport, threads } from "./hardware.ts";
import { askOtherTabsToUnload, diedLoading, unloadAll } from "./holder.ts";
import { likelyAfter, tokensOf } from "./inspection.ts";
import { fetchEngine } from "./llama.ts";
import type { Answer, Call } from "./protocol.ts";

const FUNCTIONS = {
  addAddress,
  addFile,
  chat,
  embed,
  likelyAfter,
  tokensOf,

  async survey(_: Call) {
    requireSupport();
    return { models: await list(), threads: threads(), hasGpu: await hasGpu() };
  },

  async download(call: Call, id: string) {
    await fetchEngine(); // So that a model that is downloaded also works offline.
    await download(call, await find(id));
  },

  async remove(call: Call, id: string) {
    await remove(call, id);
    askOtherTabsToUnload();
    await unloadAll();
  },

  /** Has the model read the first prompt of this cell's example. False if it is not here to ask. */
  async prepare(call: Call, id: string, cell: string) {
    if (diedLoading() || !(await find(id)).isWhole) return false;
    const request = config.prompts[cell] ?? { messages: [{ role: "user", content: "" }] };
    await readPrompt(call, id, request);
    return true;
  },
};

export type Functions = typeof FUNCTIONS;

async function answer(port: MessagePort, name: keyof Functions, values: unknown[]): Promise<void> {
  const post = (answer: Answer) => port.postMessage(answer);
  const cancelled = new AbortController();
  port.onmessage = () => cancelled.abort();
  const call: Call = {
    signal: cancelled.signal,
    show: (progress) => post({ progress }),
    send: (piece) => post({ piece }),
  };
  try {
    post({ result: await Reflect.apply(FUNCTIONS[name], null, [call, ...values]) });
  } catch (error) {
    post({ failure: failureOf(error) });
  }
}

// The sandbox has no origin, so code in a cell cannot call these.
addEventListener("message", ({ origin, data, ports: [port] }) => {
  if (origin === location.origin && port) answer(port, data.name, data.values);
});

// The browser frees this lock if it ends the frame's process, which is how the page finds out.
const life = `py-agent device frame ${Math.random()}`;
const announce = () => new Promise(() => parent.postMessage({ life }, location.origin));
if (isSecureContext) navigator.locks.request(life, announce);
else announce();
