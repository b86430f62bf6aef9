/** Saved projects. One lists its files as they began, and what is typed in them is in `edits`. */

import type { File } from "../cell/program.ts";
import { fits, type Shape } from "../run/untrusted.ts";
import type { Items } from "../work/items.ts";
import { replacedItems } from "../work/last-import.ts";
import { openWork } from "../work/unsaved.ts";
import { removeUploads, type Upload } from "../work/uploads.ts";
import { isSafePath } from "./names.ts";

export interface Project {
  title: string;
  entry: string;
  files: File[];
  uploads: Upload[];
  /** It was saved from a share link, and keeps to the practice model until its owner chooses. */
  fromLink?: boolean;
}

const SHAPE: Shape = {
  title: "string",
  entry: "string",
  files: [{ name: "string", text: "string", hidden: "boolean", highlight: ["number"] }],
  uploads: [{ name: "string", id: "string", size: "number" }],
};

export function isProject(value: unknown): value is Project {
  if (!fits(value, SHAPE)) return false;
  const { entry, files, uploads } = value as Project;
  return (
    files.some((file) => file.name === entry && !file.hidden) &&
    [...files, ...uploads].every((file) => isSafePath(file.name)) &&
    uploads.every((upload) => /^\w+$/.test(upload.id))
  );
}

/** By the id of the project's program, which also names its edits. */
export const projects = openWork<Project>("projects", 1, isProject, { asks: true });

export const ID_PREFIX = "playground/";
/** A fragment of the playground's address, followed by the id of the project to open. */
export const OPEN_PROJECT = "#project=";
export const isProjectId = (id: string): boolean => id.startsWith(ID_PREFIX);

/** The data files of the projects among these items. */
export function uploadsIn(items: Items): Upload[] {
  return [...items].flatMap(([key, { value }]) =>
    key.startsWith("projects:") && isProject(value) ? value.uploads : [],
  );
}

/** Frees the space of those that no project lists, and that Undo would not bring back. */
export function discardUploads(ids: string[]): Promise<void> {
  const versions = projects.names().flatMap((name) => [projects.read(name), projects.stored(name)]);
  const listed = [
    ...versions.flatMap((each) => each?.uploads ?? []),
    ...uploadsIn(replacedItems()),
  ];
  return removeUploads(ids.filter((id) => !listed.some((upload) => upload.id === id)));
}
