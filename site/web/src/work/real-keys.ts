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
    const cleaned = this.#keysIn(bytes).reduce((rest, { key, description }) => {
      if (rest.includes(key)) this.removed.push(`${name}: ${description}`);
      return rest.replaceAll(key, REMOVED.padEnd(key.length, "_").slice(0, key.length));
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
