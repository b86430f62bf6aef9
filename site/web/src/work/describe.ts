/** Saved work, in a learner's words. */

import { count } from "../ui/words.ts";
import { type Items, partsOf } from "./items.ts";
import { piecesOf } from "./merge.ts";

const NOUNS: Record<string, string> = {
  projects: "project",
  edits: "edited file",
  copies: "kept program",
  completed: "completed lesson",
  answers: "quiz answer",
  exercises: "exercise",
};

const PAGES = new Map([
  ["home", "Home"],
  ["glossary", "Glossary"],
  ["playground", "Playground"],
]);

const dates = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export const dateOf = (time: number): string => (time ? dates.format(time) : "date unknown");

/** Such as "2 projects" and "5 quiz answers". */
export function tally(items: Items): string[] {
  const ids = [...piecesOf(items).keys()].filter((id) => items.get(id)?.value !== false);
  const found = ids.map((id) => partsOf(id).kind);
  const nouns = found.filter((kind) => kind !== "visited").map(nounOf);
  return [...new Set([...Object.values(NOUNS), ...nouns])]
    .map((noun) => [nouns.filter((other) => other === noun).length, noun] as const)
    .filter(([number]) => number)
    .map(([number, noun]) => count(number, noun));
}

/** What a piece is, and where in the course it belongs. */
export function labelOf(id: string, items: Items): { name: string; place: string } {
  const { kind, owner, file } = partsOf(id);
  const title = (items.get(id)?.value as { title?: string } | undefined)?.title;
  if (kind === "projects") return { name: title ?? "Playground", place: "Project" };
  if (kind === "copies") return { name: title ?? "", place: "Kept program" };
  if (kind === "edits") return { name: file, place: placeOf(owner) || "A share link" };
  const [slug = "", ...rest] = owner.split("/");
  const place = placeOf(`lessons/${slug}`);
  if (kind === "completed") return { name: "Whether it is complete", place };
  return { name: `Your ${nounOf(kind)} "${rest.join("/")}"`, place };
}

/** The title of the project, kept program or page that an item is part of. */
export function homeOf(key: string, items: Items): string {
  const { owner } = partsOf(key);
  const whole = items.get(`projects:${owner}`) ?? items.get(`copies:${owner}`);
  return (whole?.value as { title?: string } | undefined)?.title ?? (placeOf(owner) || owner);
}

/** The title of a cell's page. Empty if this is no cell's id. */
export function placeOf(id: string): string {
  const [page = "", slug = ""] = id.split("/");
  if (page !== "lessons") return PAGES.get(page) ?? "";
  const lesson = document.querySelector(`[data-lesson="${CSS.escape(slug)}"] .menu-lesson`);
  return lesson?.querySelector(":scope > span:not([class])")?.textContent ?? slug;
}

function nounOf(kind: string): string {
  return Object.hasOwn(NOUNS, kind) ? (NOUNS[kind] as string) : "other item";
}
