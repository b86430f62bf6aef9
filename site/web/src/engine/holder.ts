/** Gives out turns on the loaded models. Only one tab has any in memory at a time. */

import { attempt } from "../attempt.ts";
import { find } from "./catalog.ts";
import { Fault } from "./fault.ts";
import { requireSupport } from "./hardware.ts";
import { Llama, tooLittleMemory } from "./llama.ts";
import { alone } from "./locks.ts";
import type { Call, Model } from "./protocol.ts";

const LOADING = "py_agent_device:loading";
const tabs = new BroadcastChannel("py-agent device");
const loaded = new Map<Model["use"], Llama>();
let lastTurn: Promise<unknown> = Promise.resolve();
let letGo: (() => void) | undefined;

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => {});
  return turn;
}

export function unloadAll(): Promise<void> {
  return inTurn(async () => {
    for (const llama of loaded.values()) llama.unload();
    loaded.clear();
    letGo?.();
    letGo = undefined;
  });
}

export function askOtherTabsToUnload(): void {
  tabs.postMessage("unload");
}

tabs.onmessage = unloadAll;
addEventListener("pagehide", () => noteLoading(false));

export function withModel<T>(call: Call, id: string, work: (llama: Llama) => Promise<T>) {
  return inTurn(async () => {
    call.signal.throwIfAborted();
    const model = await find(id);
    let llama = loaded.get(model.use);
    if (!model.isWhole) {
      const next = "Download it in Settings.";
      throw new Fault({ message: `${model.name} is no longer on this device.`, next });
    }
    if (!llama || llama.isGone || llama.model.files[0]?.key !== model.files[0]?.key) {
      llama?.unload();
      loaded.delete(model.use);
      llama = await load(call, model);
      loaded.set(model.use, llama);
    }
    call.signal.throwIfAborted();
    return work(llama);
  });
}

/** A phone that runs out of memory closes the page and opens it again, with no error to catch. */
export function diedLoading(): boolean {
  return !!attempt(() => sessionStorage.getItem(LOADING));
}

function noteLoading(isLoading: boolean): void {
  attempt(() => sessionStorage.setItem(LOADING, isLoading ? "yes" : ""));
}

async function load(call: Call, model: Model): Promise<Llama> {
  requireSupport();
  if (diedLoading()) {
    noteLoading(false);
    throw tooLittleMemory("The browser ended the page while the model was loading.");
  }
  letGo ??= await takeOver(call);
  call.show({ stage: "loading" });
  const llama = new Llama(model);
  noteLoading(true);
  await llama.load().finally(() => noteLoading(false));
  return llama;
}

/** Resolves, once no other tab holds a model, to the function that lets them again. */
async function takeOver({ signal, show }: Call): Promise<() => void> {
  const taken = Promise.withResolvers<() => void>();
  let asking: ReturnType<typeof setInterval> | undefined;
  const ask = () => {
    show({ stage: "waiting" });
    askOtherTabsToUnload();
    asking = setInterval(askOtherTabsToUnload, 1000); // A third tab may get there first.
  };
  alone("engine", signal, () => new Promise<void>(taken.resolve), ask).catch(taken.reject);
  return taken.promise.finally(() => clearInterval(asking));
}
