/** Asks Pagefind, which fetches only the parts of the index that a query needs. */

import { siteUrl } from "../site.ts";
import { type Hit, hitsForName, hitsIn, type Page } from "./search-hits.ts";

interface Pagefind {
  options(options: { baseUrl: string; excerptLength: number }): Promise<void>;
  search(query: string): Promise<{ results: { data(): Promise<Page> }[] }>;
}

const PAGES = 8;
/** The parts of a name are common words, so more pages are read to find the name itself. */
const PAGES_FOR_A_NAME = 40;
const MOST_HITS = 24;
const NAME_WITH_PARTS = /^[a-z\d]+([._]+[a-z\d]+)+$/i;

let loading: Promise<Pagefind> | undefined;

async function load(): Promise<Pagefind> {
  const pagefind: Pagefind = await import(siteUrl("search/pagefind.js"));
  await pagefind.options({ baseUrl: siteUrl(""), excerptLength: 22 });
  return pagefind;
}

async function pagesWith(query: string, most: number): Promise<Page[]> {
  loading ??= load();
  const { results } = await (await loading).search(query);
  return Promise.all(results.slice(0, most).map((result) => result.data()));
}

export async function search(query: string): Promise<Hit[]> {
  const terms = query.split(/\s+/).map(trimmed).filter(Boolean);
  const hits = await searchWords(query, terms);
  const name = terms.join(" ");
  return NAME_WITH_PARTS.test(name) ? searchName(name, hits) : hits;
}

async function searchWords(query: string, terms: string[]): Promise<Hit[]> {
  const pages = await pagesWith(query, PAGES);
  for (const term of terms) if (!(await isInCourse(term, pages))) return [];
  return pages.flatMap((page) => hitsIn(page, terms));
}

/**
 * For a word that it does not have, Pagefind takes the longest start of it that it has, such as
 * "k" for "kubernetes". In quotes it does not, but then it also misses a word that is half typed.
 */
async function isInCourse(term: string, pages: Page[]): Promise<boolean> {
  if (pages.some(({ content }) => folded(content).includes(folded(term)))) return true;
  return (await pagesWith(`"${term}"`, 1)).length > 0;
}

/**
 * Pagefind indexes `reply.stop_reason` as a whole and as three words, so it misses `stop_reason`
 * there. The pages with those words are read for the name. Sections that it did find go first.
 */
async function searchName(name: string, ranked: Hit[]): Promise<Hit[]> {
  const pages = await pagesWith(name.replace(/[._]+/g, " "), PAGES_FOR_A_NAME);
  const exact = pages.flatMap((page) => hitsForName(page, name));
  if (!exact.length) return ranked;
  const isRanked = ({ page, section }: Hit) =>
    ranked.some((hit) => hit.page === page && hit.section === section);
  return [...exact.filter(isRanked), ...exact.filter((hit) => !isRanked(hit))].slice(0, MOST_HITS);
}

const trimmed = (word: string) => word.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, "");

/** Pagefind ignores case, accents and punctuation. */
function folded(text: string): string {
  const withAccentsApart = text.toLowerCase().normalize("NFD");
  return withAccentsApart.replace(/[^\p{L}\p{N}\s]/gu, "");
}
