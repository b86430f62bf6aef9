/** What the tutor reads, fetched once for each page. */

import { linkToMatch } from "../page/match-link.ts";
import { siteUrl } from "../site.ts";

/** As `builder/render/passages.py` writes it. */
export interface Passage {
  lesson: string;
  heading: string;
  address: string;
  text: string;
  /** The words of the text that a search matched. */
  matched?: string[];
}

/** The address that lands on a passage, and marks what matched in it. */
export function addressOf({ address, matched = [], text }: Passage): string {
  return linkToMatch(siteUrl(address), matched, text);
}

export interface Material {
  /** This page as Markdown. */
  lesson: string;
  /** The course's passages, as JSON. */
  passages: string;
}

const loaded = new Map<string, Material>();

/** The only addresses that an answer may link to. None can carry anything of the learner's. */
export const knownAddresses = new Set<string>();

export async function loadMaterial(): Promise<Material> {
  const page = location.pathname;
  const known = loaded.get(page);
  if (known) return known;
  const [lesson, passages] = await Promise.all([
    read("index.md"),
    read(siteUrl("tutor/passages.json")),
  ]);
  for (const { address } of JSON.parse(passages) as Passage[]) {
    knownAddresses.add(siteUrl(address)).add(siteUrl(address.replace(/#.*/, "")));
  }
  const written = "article a[href]:not(.cell *), .menu a[href]";
  for (const link of document.querySelectorAll<HTMLAnchorElement>(written)) {
    knownAddresses.add(link.href);
  }
  loaded.clear();
  loaded.set(page, { lesson, passages });
  return { lesson, passages };
}

async function read(address: string): Promise<string> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave status ${response.status}.`);
  return response.text();
}

export function isThisPage(address: string): boolean {
  const folder = (path: string) => path.replace(/index\.html$/, "");
  const { origin, pathname } = new URL(address);
  return origin === location.origin && folder(pathname) === folder(location.pathname);
}
