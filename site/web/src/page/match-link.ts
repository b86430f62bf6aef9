/** A link to some words inside a section. It is all in the fragment, so no server is told of it. */

export interface Match {
  /** The id of the section's heading. Empty for the top of a page. */
  anchor: string;
  words: string[];
  /** The text around the words, which tells the right place from others that have them too. */
  near: string;
}

const LONGEST_NEAR = 200;

export function linkToMatch(address: string, words: string[], near: string): string {
  if (!words.length) return address;
  const query = new URLSearchParams([...new Set(words)].map((word) => ["mark", word]));
  query.set("near", near.slice(0, LONGEST_NEAR));
  return `${address}${address.includes("#") ? "" : "#"}?${query}`;
}

export function readMatch(fragment: string): Match | undefined {
  const [, anchor, rest] = /^#([^?&]*)\?(mark=.*)/.exec(fragment) ?? [];
  if (anchor === undefined) return undefined;
  // Unlike `decodeURIComponent`, this takes a damaged escape as it is.
  const query = new URLSearchParams(`anchor=${anchor}&${rest}`);
  const words = query.getAll("mark").filter((word) => word.trim());
  return { anchor: query.get("anchor") ?? "", words, near: query.get("near") ?? "" };
}
