/** Plain strings, each kept in the longest-lasting place that is both wanted and allowed. */

import { signal } from "@preact/signals-core";
import { attempt } from "../attempt.ts";

/** In this browser profile, until the tab closes, or (where storage is blocked) until the page does. */
export type Place = "browser" | "tab" | "page";

/** Counts changes. A component or an effect that has read an item runs again after each. */
export const revision = signal(0);

const memory = new Map<string, string>();

// Back could otherwise bring a page back with its key, after its owner has left the computer.
addEventListener("pagehide", () => memory.clear());

const AREAS: Record<Place, () => Pick<Storage, "getItem" | "setItem" | "removeItem">> = {
  page: () => ({
    getItem: (name) => memory.get(name) ?? null,
    setItem: (name, text) => memory.set(name, text),
    removeItem: (name) => memory.delete(name),
  }),
  tab: () => sessionStorage,
  browser: () => localStorage,
};

/** From the shortest-lived, which wins when several hold the same name. */
const PLACES = Object.keys(AREAS) as Place[];

/** Every copy of an item, the one in force first. */
export function copiesOf(name: string): { text: string; place: Place }[] {
  revision.value; // Reading it subscribes the caller.
  return PLACES.flatMap((place) => {
    const text = attempt(() => AREAS[place]().getItem(name));
    return text ? [{ text, place }] : [];
  });
}

export function erase(name: string, except?: Place): void {
  for (const place of PLACES) {
    if (place !== except) attempt(() => AREAS[place]().removeItem(name));
  }
  revision.value++;
}

export function keep(name: string, text: string, wanted: Place): void {
  const place = PLACES.slice(0, PLACES.indexOf(wanted) + 1).findLast((place) =>
    attempt(() => {
      AREAS[place]().setItem(name, text);
      return true;
    }),
  );
  erase(name, place);
}
