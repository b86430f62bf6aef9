/** Stored items as an export has them. */

import type { Item } from "../storage.ts";
import { type Items, partsOf } from "./items.ts";
import { KeyRemover } from "./real-keys.ts";

/** `placeOf` names where an item is, for the remover's list. */
export function withoutKeysIn(
  items: Items,
  remover = new KeyRemover(),
  placeOf = (key: string) => key,
): Items {
  const cleaned = [...items].map(([key, item]): [string, Item] => {
    const place = placeOf(key);
    function clean(this: { name?: string }, field: string, text: unknown): unknown {
      if (typeof text !== "string") return text;
      const file = field === "text" ? (this.name ?? partsOf(key).file) : field;
      return remover.text({ name: `${place}: ${file}`, text });
    }
    return [key, JSON.parse(JSON.stringify(item), clean)];
  });
  return new Map(cleaned);
}
