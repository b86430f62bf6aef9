/** Work that storage would not take stays in the page, where it can still be run and exported. */

import {
  type Item,
  itemChanged,
  openStore,
  PREFIX,
  type Store,
  type WriteFailure,
  watchItems,
} from "../storage.ts";

interface Unsaved {
  failure: WriteFailure;
  retry(): unknown;
}

interface UnsavedItem extends Unsaved, Item {
  /** What was stored when the first write failed, as JSON. */
  base: string | undefined;
  /** Whether another tab has saved something else under this name since then. */
  isOvertaken(): boolean;
}

const CONFLICT: WriteFailure = {
  reason: "conflict",
  message: "This could not be saved, and since then another tab has saved a different version.",
};

/** By `KIND:NAME`. */
export const unsaved = new Map<string, UnsavedItem>();
/** The content of data files, by id. */
export const unsavedUploads = new Map<string, Unsaved & { content: string }>();

const everything = () => [...unsaved.values(), ...unsavedUploads.values()];

addEventListener("beforeunload", (event) => everything().length && event.preventDefault());

export async function saveAgain(): Promise<void> {
  await Promise.all(everything().map((held) => held.retry()));
}

const tabs = new BroadcastChannel(`${PREFIX}unsaved`);
tabs.addEventListener("message", ({ data }) => {
  if (data === "ask" && everything().length) tabs.postMessage("unsaved");
});

/** Calls back if another tab holds work that is in that tab alone. */
export function askOtherTabs(onUnsaved: () => void): void {
  tabs.onmessage = ({ data }) => data === "unsaved" && onUnsaved();
  tabs.postMessage("ask");
}

export interface Work<T> extends Store<T> {
  /** Why this item is in the page alone, if it is. */
  failure(name: string): WriteFailure | undefined;
  /** What storage has, even if the page holds something else. */
  stored(name: string): T | undefined;
  /** Forgets what the page holds, which ends a conflict. */
  yield(name: string): void;
}

/**
 * A store whose `read` gives what was last written, even if that could not be saved. What is held
 * never replaces what another tab has saved since: with `asks` the learner must choose between the
 * two, and without it the later one wins.
 */
export function openWork<T>(
  kind: string,
  version: number,
  isValid: (value: unknown) => boolean,
  { asks = false } = {},
): Work<T> {
  const store = openStore<T>(kind, version, isValid);
  const prefix = `${kind}:`;
  const inConflict = (name: string) => asks && held(name)?.isOvertaken();
  const storedJson = (name: string): string | undefined => JSON.stringify(store.read(name));

  function held(name: string): UnsavedItem | undefined {
    watchItems(prefix + name);
    return unsaved.get(prefix + name);
  }

  function forget(name: string): void {
    if (unsaved.delete(prefix + name)) itemChanged(prefix + name);
  }

  function write(name: string, value: T): WriteFailure | null {
    const base = inConflict(name) ? held(name)?.base : storedJson(name);
    const failure = inConflict(name) ? CONFLICT : store.write(name, value);
    const isOvertaken = () => ![base, JSON.stringify(value), undefined].includes(storedJson(name));
    const retry = () => (isOvertaken() && !asks ? forget(name) : write(name, value));
    const item = { version, saved: Date.now(), value };
    if (failure) unsaved.set(prefix + name, { ...item, failure, retry, base, isOvertaken });
    else unsaved.delete(prefix + name);
    itemChanged(prefix + name);
    return failure;
  }

  return {
    ...store,
    write,
    stored: store.read,
    yield: forget,
    failure: (name) => (inConflict(name) ? CONFLICT : held(name)?.failure),
    read: (name) => (held(name)?.value as T | undefined) ?? store.read(name),
    remove(name) {
      const isAnotherTabs = inConflict(name);
      forget(name);
      return isAnotherTabs ? null : store.remove(name);
    },
    names() {
      const keys = [...unsaved.keys()].filter((key) => key.startsWith(prefix));
      return [...new Set([...store.names(), ...keys.map((key) => key.slice(prefix.length))])];
    },
  };
}
