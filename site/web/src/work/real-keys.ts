/** Takes keys, and nothing else, out of code and data that leave this browser. */

import type { Text } from "../cell/program.ts";
import { keysIn, REMOVED } from "../keys/secret-formats.ts";
import { placeholderOf, savedKeys } from "../keys/store.ts";
import { site } from "../site.ts";

interface Key {
  key: string;
  replacement: string;
  /** For the learner. It shows no more of the key than its prefix. */
  description: string;
}

/** Cleans any number of files, and lists what it removed from them. */
export class KeyRemover {
  readonly removed: string[] = [];
  #saved: Key[] = Object.values(site.providers).flatMap(({ id, name }) =>
    savedKeys(id)
      .filter(({ key }) => key.length >= site.shortestSecret)
      .map(({ key }) => ({
        key,
        replacement: placeholderOf(id),
        description: `your saved key for ${name}`,
      })),
  );

  text({ name, text }: Text): string {
    return this.#keysIn(text).reduce((rest, { key, replacement, description }) => {
      const lines = rest.split("\n").flatMap((line, at) => (line.includes(key) ? at + 1 : []));
      const place = `${lines.length > 1 ? "lines" : "line"} ${lines.join(", ")}`;
      if (lines.length) this.removed.push(`${name}, ${place}: ${description}`);
      return rest.replaceAll(key, replacement);
    }, text);
  }

  files<F extends Text>(files: F[]): F[] {
    return files.map((file) => ({ ...file, text: this.text(file) }));
  }

  /** Takes and gives base64. The length stays the same, so that a database still opens. */
  data(name: string, content: string): string {
    const bytes = atob(content);
    // UTF-16, which some Windows programs write, has a zero byte between the letters of a key.
    const wide = (text: string) => [...text].join("\0");
    const narrowed = bytes.includes("\0") ? bytes.replaceAll("\0", "") : "";
    const cleaned = this.#keysIn(`${bytes}\n${narrowed}`).reduce((rest, { key, description }) => {
      const blank = REMOVED.padEnd(key.length, "_").slice(0, key.length);
      const without = rest.replaceAll(key, blank).replaceAll(wide(key), wide(blank));
      if (without !== rest) this.removed.push(`${name}: ${description}`);
      return without;
    }, bytes);
    return cleaned === bytes ? content : btoa(cleaned);
  }

  /** The longest first, since one may hold another. */
  #keysIn(text: string): Key[] {
    const others = [...new Set(keysIn(text))].map((key) => ({
      key,
      replacement: REMOVED,
      description: `a key that starts with ${key.slice(0, 4)}`,
    }));
    const saved = this.#saved.filter(({ key }) => text.includes(key));
    return [...saved, ...others].toSorted((a, b) => b.key.length - a.key.length);
  }
}
