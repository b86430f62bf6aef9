/** Saved code that no cell or project shows. "Your work" lists it, so that none is out of reach. */

import { isEdit } from "../cell/edits.ts";
import { fileOf, withEnv } from "../cell/program.ts";
import { isSafePath } from "../playground/names.ts";
import { isProject, type Project } from "../playground/saved.ts";
import { type KnownCell, pageOf } from "./claims.ts";
import { type Copy, isCopy, isLinkId, LINK_REASON } from "./copies.ts";
import { type Items, partsOf } from "./items.ts";

export interface Loose extends Copy {
  id: string;
  /** All that is stored of it. */
  items: Items;
}

/** Without the list of cells, nothing is known to be unclaimed. */
export function looseIn(items: Items, cells: KnownCell[] | undefined): Loose[] {
  function isShown(owner: string, file: string): boolean {
    const project = items.get(`projects:${owner}`)?.value;
    if (isProject(project)) return project.files.some(({ name }) => name === file);
    if (isLinkId(owner)) return false;
    const cell = cells?.find(({ id }) => id === owner);
    const isAddedEnv = file === ".env" && pageOf(owner) === "playground";
    return cell ? Object.hasOwn(cell.files, file) || isAddedEnv : !cells;
  }
  const loose = [...items].filter(([key, { value }]) => {
    const { kind, owner, file } = partsOf(key);
    if (kind === "copies") return isCopy(value);
    return kind === "edits" && isEdit(value) && !isShown(owner, file);
  });
  const byOwner = Map.groupBy(loose, ([key]) => partsOf(key).owner);
  return [...byOwner].map(([id, own]) => ({
    ...programIn(id, new Map(own)),
    id,
    items: new Map(own),
  }));
}

/** The program that these items of one owner make: its files, with its edits laid over them. */
export function programIn(owner: string, items: Items): Copy {
  const base = items.get(`copies:${owner}`)?.value;
  const copy = isCopy(base) ? base : undefined;
  const edited = [...items].flatMap(([key, { value }]) =>
    isEdit(value) ? [{ ...value, name: partsOf(key).file }] : [],
  );
  const texts = new Map([...(copy?.files ?? []), ...edited].map(({ name, text }) => [name, text]));
  const cell = edited.find((edit) => edit.cell)?.cell;
  const fromLink = isLinkId(owner);
  return {
    title: cell?.title ?? [...texts.keys()].join(", "),
    entry: cell?.entry ?? "",
    reason: fromLink ? LINK_REASON : "No cell shows this edit now",
    fromLink,
    ...copy,
    files: [...texts].map(([name, text]) => ({ name, text })),
  };
}

export function asProject({ title, entry, files: texts, fromLink }: Copy): Project {
  const files = texts.map(({ name, text }, at) =>
    fileOf(isSafePath(name) ? name : `file_${at + 1}.py`, text),
  );
  const programs = files.map(({ name }) => name).filter((name) => name.endsWith(".py"));
  if (!programs.length) files.unshift(fileOf("main.py", ""));
  const start = programs.includes(entry) ? entry : (programs[0] ?? "main.py");
  return withEnv({ title, entry: start, files, uploads: [], fromLink });
}
