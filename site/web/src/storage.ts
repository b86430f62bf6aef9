/** Saved work: versioned JSON in localStorage, one key per item, named by course. */

import { site } from "./site.ts";

/** Why an item was not saved. The message is for the learner. */
export interface WriteFailure {
  reason: "full" | "blocked" | "newer" | "conflict";
  message: string;
}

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
  /** Calls back when another tab, or an import, changes an item. Returns a function that unsubscribes. */
  onChange(listener: (name: string | null) => void): () => void;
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

/**
 * The items of one kind, such as "edits". A listener gets null for a name when all were cleared.
 * `isValid` keeps a damaged item from reaching the caller.
 */
export function openStore<T>(
  kind: string,
  version: number,
  isValid: (value: unknown) => boolean = () => true,
): Store<T> {
  const prefix = `${PREFIX}${kind}:`;
  kinds.set(kind, { version, isValid });

  function load(name: string): Partial<Item> {
    try {
      return JSON.parse(localStorage.getItem(prefix + name) ?? "{}") ?? {};
    } catch {
      return {};
    }
  }

  function refusal(name: string): WriteFailure | null {
    return (load(name).version ?? 0) > version ? failure("newer") : null;
  }

  function change(name: string, apply: (key: string) => void): WriteFailure | null {
    const refused = refusal(name);
    if (refused) return refused;
    try {
      apply(prefix + name);
      return null;
    } catch (error) {
      return failureOf(error);
    }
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
      try {
        const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
        return keys.map((key) => key.slice(prefix.length));
      } catch {
        return [];
      }
    },
    onChange(listener) {
      const notify = ({ key }: StorageEvent) => {
        if (key === null) listener(null);
        else if (key.startsWith(prefix)) listener(key.slice(prefix.length));
      };
      addEventListener("storage", notify);
      return () => removeEventListener("storage", notify);
    },
  };
}
