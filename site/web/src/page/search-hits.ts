/** Turns a page that Pagefind found into results, each with a link to its match. */

import { linkToMatch } from "./match-link.ts";

export interface Hit {
  url: string;
  page: string;
  /** Empty for the top of a page. */
  section: string;
  excerpt: { text: string; marked: boolean }[];
}

interface Section {
  url: string;
  title: string;
  excerpt: string;
  weighted_locations: { balanced_score: number }[];
}

export interface Page {
  url: string;
  meta: { title: string };
  content: string;
  /** Each element with an id. Its `location` counts the words of `content` before it. */
  anchors: { element: string; id: string; text: string; location: number }[];
  sub_results: Section[];
}

const SECTIONS_PER_PAGE = 3;
const WORDS_AROUND = 10;

export function hitsIn(page: Page, terms: string[]): Hit[] {
  return page.sub_results
    .toSorted((a, b) => score(b) - score(a))
    .slice(0, SECTIONS_PER_PAGE)
    .map(({ url, title, excerpt: html }) => {
      const excerpt = pieces(html);
      const words = excerpt.flatMap(({ text, marked }) => (marked ? namesIn(text, terms) : []));
      return hit(page, url, title, excerpt, words);
    });
}

/** The first place in each section that has this name, or a longer one that it starts. */
export function hitsForName(page: Page, name: string): Hit[] {
  const pattern = new RegExp(`(?<![a-z\\d])${name.replaceAll(".", "\\.")}[a-z\\d]*`, "i");
  const headings = page.anchors.filter(({ element }) => /^h\d$/.test(element));
  const words = page.content.split(/\s+/);
  const hits = new Map<string, Hit>();
  for (const [at, word] of words.entries()) {
    const [found] = pattern.exec(word) ?? [];
    if (!found) continue;
    const heading = headings.findLast(({ location }) => location <= at);
    const url = heading ? `${page.url}#${heading.id}` : page.url;
    const before = words.slice(Math.max(heading?.location ?? 0, at - WORDS_AROUND), at);
    const excerpt = [
      { text: `${before.join(" ")} `, marked: false },
      { text: word, marked: true },
      { text: ` ${words.slice(at + 1, at + 1 + WORDS_AROUND).join(" ")}`, marked: false },
    ];
    if (!hits.has(url)) hits.set(url, hit(page, url, heading?.text ?? "", excerpt, [found]));
  }
  return [...hits.values()];
}

function hit(page: Page, url: string, title: string, excerpt: Hit["excerpt"], words: string[]) {
  return {
    url: linkToMatch(url, words, excerpt.map(({ text }) => text).join("")),
    page: page.meta.title,
    section: title === page.meta.title ? "" : title,
    excerpt,
  };
}

/**
 * Pagefind marks all from space to space, such as `agent.run(question)` for "running".
 * This gives the names in there that start most like a term.
 */
function namesIn(marked: string, terms: string[]): string[] {
  const names = marked.match(/[\p{L}\p{N}]+(_+[\p{L}\p{N}]+)*/gu) ?? [];
  const likeness = (name: string) => {
    const forms = [name, ...name.split("_")];
    return Math.max(...forms.flatMap((form) => terms.map((term) => sharedStart(form, term))));
  };
  const most = Math.max(...names.map(likeness));
  return names.filter((name) => likeness(name) === most);
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length]?.toLowerCase() === b[length]?.toLowerCase()) length++;
  return length;
}

function score(section: Section): number {
  return section.weighted_locations.reduce((sum, match) => sum + match.balanced_score, 0);
}

/** Pagefind's excerpts are HTML. Only their text is kept, with what it marked. */
function pieces(html: string): Hit["excerpt"] {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  return [...body.childNodes].map((node) => ({
    text: node.textContent ?? "",
    marked: node.nodeName === "MARK",
  }));
}
