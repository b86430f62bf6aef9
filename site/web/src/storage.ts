/** Saved work: versioned JSON in localStorage, one key per item, named by course. */

import { batch, type Signal, signal } from "@preact/signals-core";
import { attempt } from "./attempt.ts";
import { site } from "./site.ts";

/** Why an item was not saved. The message is for the learner. */
export interface WriteFailure {
  reason: "full" | "blocked" | "newer" | "conflict";
  message: string;
}

/** A component or an effect that reads from a store runs again when what it read changes. */
export interface Store<T> {
  version: number;
  /** The item, or undefined if it is absent, damaged or saved by a newer version of the site. */
  read(name: string): T | undefined;
  /** Null once saved. An item from a newer version of the site is left untouched. */
  write(name: string, value: T): WriteFailure | null;
  remove(name: string): WriteFailure | null;
  /** The failure that a write would meet because the item is from a newer version, if it is. */
  refusal(name: string): WriteFailure | null;
  names(): string[];
}

/** An item as it is stored. `saved` is when its value last changed, in milliseconds since 1970. */
export interface Item {
  version: number;
  saved?: number;
  value: unknown;
}

export const PREFIX = `py_agent:${site.course}:`;

/** The kinds that this page has opened, and what it takes for an item of each. */
export const kinds = new Map<string, { version: number; isValid(value: unknown): boolean }>();

const MESSAGES = {
  full: "This browser's storage is full, so this was not saved. Free some space and try again.",
  blocked: "This browser blocks storage for this site, so this was not saved. Allow site data.",
  newer: "A newer version of this site saved this, so it was left as it is. Reload the page.",
};

function failure(reason: keyof typeof MESSAGES): WriteFailure {
  return { reason, message: MESSAGES[reason] };
}

/** What it means that localStorage or IndexedDB threw this. */
export function failureOf(error: unknown): WriteFailure {
  return failure((error as Error | null)?.name === "QuotaExceededError" ? "full" : "blocked");
}

/** A signal for each `KIND:NAME` that has been read, or for each start of one that has been listed. */
const revisions = new Map<string, Signal<number>>();

/** Subscribes the caller to the items whose `KIND:NAME` starts like this. */
export function watchItems(start: string): void {
  const revision = revisions.get(start) ?? signal(0);
  revisions.set(start, revision);
  revision.value; // Reading it subscribes the caller.
}

/** Tells those who watch this item or, with no key, those who watch any. */
export function itemChanged(key?: string): void {
  batch(() => {
    for (const [start, revision] of revisions) {
      if (key === undefined || key.startsWith(start)) revision.value = revision.peek() + 1;
    }
  });
}

addEventListener("storage", ({ key }) => {
  if (key === null || key.startsWith(PREFIX)) itemChanged(key?.slice(PREFIX.length));
});
// A page that comes back from the back/forward cache has missed its storage events.
addEventListener("pageshow", ({ persisted }) => persisted && itemChanged());

/** The items of one kind, such as "edits". `isValid` keeps a damaged one from reaching the caller. */
export function openStore<T>(
  kind: string,
  version: number,
  isValid: (value: unknown) => boolean = () => true,
): Store<T> {
  const prefix = `${PREFIX}${kind}:`;
  kinds.set(kind, { version, isValid });

  function load(name: string): Partial<Item> {
    watchItems(`${kind}:${name}`);
    return attempt(() => JSON.parse(localStorage.getItem(prefix + name) ?? "{}")) ?? {};
  }

  function refusal(name: string): WriteFailure | null {
    return (load(name).version ?? 0) > version ? failure("newer") : null;
  }

  function change(name: string, apply: (key: string) => void): WriteFailure | null {
    const refused = refusal(name);
    if (refused) return refused;
    try {
      apply(prefix + name);
    } catch (error) {
      return failureOf(error);
    }
    itemChanged(`${kind}:${name}`);
    return null;
  }

  return {
    version,
    refusal,
    read(name) {
      const item = load(name);
      return item.version === version && isValid(item.value) ? (item.value as T) : undefined;
    },
    write: (name, value) =>
      change(name, (key) => {
        // Saving the same thing again must not make it look newer to an import.
        const before = load(name);
        const same = JSON.stringify(before.value) === JSON.stringify(value);
        const saved = same ? before.saved : Date.now();
        localStorage.setItem(key, JSON.stringify({ version, saved, value }));
      }),
    remove: (name) => change(name, (key) => localStorage.removeItem(key)),
    names() {
      watchItems(`${kind}:`);
      const keys = attempt(() => Object.keys(localStorage)) ?? [];
      return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    },
  };
}
