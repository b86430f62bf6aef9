/** Decides which cell a saved edit belongs to, after the course has changed around it. */

/** A cell of today's course, as `builder/render/cell_index.py` lists it. */
export interface KnownCell {
  /** `PAGE/CELL`, such as `lessons/memory/chat`. */
  id: string;
  /** The ids that it had before its author gave it one. */
  formerly: string[];
  title: string;
  entry: string;
  /** The fingerprint of each file's text, by its name. */
  files: Record<string, string>;
}

/** One file of one cell. */
export interface Slot {
  owner: string;
  file: string;
}

/** What a saved edit tells of where it was made. Edits from release 0.1.0 have no `cell`. */
export interface Clue extends Slot {
  original: string;
  cell?: { title?: string; entry: string };
}

/** Where each edit belongs today. One that fits no cell, or fits several, is left out. */
export function claims(edits: Clue[], cells: KnownCell[]): Map<Clue, Slot> {
  const slots = new Map<Clue, Slot>();
  for (const [owner, group] of Map.groupBy(edits, (edit) => edit.owner)) {
    const cell = cellFor(owner, group, cells);
    if (!cell) continue;
    for (const edit of group) {
      const file = fileFor(edit, cell);
      if (file !== undefined) slots.set(edit, { owner: cell.id, file });
    }
  }
  return slots;
}

/** `lessons/memory`, `home` or `playground`. */
export function pageOf(id: string): string {
  return id.split("/", id.startsWith("lessons/") ? 2 : 1).join("/");
}

/** The name that an exercise's pass is saved under, if this is the id of an exercise's cell. */
export function exerciseOf(id: string): string | undefined {
  const [, lesson, exercise] = /^lessons\/([^/]+)\/exercises\/([^/.]+)$/.exec(id) ?? [];
  return lesson && `${lesson}/${exercise}`;
}

function cellFor(owner: string, edits: Clue[], cells: KnownCell[]): KnownCell | undefined {
  const named = cells.find(({ id }) => id === owner);
  if (named) return named;

  const page = pageOf(owner);
  const alike = cells.filter(
    ({ id }) => pageOf(id) !== "playground" && !exerciseOf(id) === !exerciseOf(owner),
  );
  const onPage = alike.filter(({ id }) => pageOf(id) === page);
  const hasTheCode = ({ files }: KnownCell) =>
    edits.every(({ original }) => Object.values(files).includes(original));
  const hasTheTitle = ({ title }: KnownCell) => edits.some(({ cell }) => cell?.title === title);
  // The id of a cell that was given none ends with its example's path, and so with its entry.
  const [path, entry] = [owner.slice(page.length), owner.slice(owner.lastIndexOf("/"))];
  return (
    theOnly(onPage.filter(({ formerly }) => formerly.includes(owner))) ??
    theOnly(onPage.filter(hasTheCode)) ??
    theOnly(onPage.filter(hasTheCode).filter(({ id }) => id.endsWith(entry))) ??
    theOnly(onPage.filter(hasTheTitle)) ??
    theOnly(onPage.filter(({ id }) => id.endsWith(path))) ??
    theOnly(alike.filter(hasTheCode))
  );
}

function fileFor({ owner, file, original, cell }: Clue, now: KnownCell): string | undefined {
  if (Object.hasOwn(now.files, file)) return file;
  // Without `cell`, the id tells: it ended with the name of the file that the program started in.
  // The playground's id never did, so there it takes being the only Python file.
  const programs = Object.keys(now.files).filter((name) => name.endsWith(".py"));
  const isAlone = pageOf(owner) === "playground" && file.endsWith(".py") && programs.length === 1;
  const wasEntry = cell ? cell.entry === file : owner.endsWith(`/${file}`) || isAlone;
  const sameText = Object.keys(now.files).filter((name) => now.files[name] === original);
  return theOnly(sameText) ?? (wasEntry ? now.entry : undefined);
}

function theOnly<T>(found: T[]): T | undefined {
  return found.length === 1 ? found[0] : undefined;
}
