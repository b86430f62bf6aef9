/** Ends a conflict between work that this tab could not save and what another tab has saved. */

import { type Project, projects } from "../playground/saved.ts";
import type { WriteFailure } from "../storage.ts";
import { copies, copyOf } from "../work/copies.ts";
import { newId } from "../work/uploads.ts";
import type { Controller } from "./controller.ts";
import { editName, edits } from "./edits.ts";

export type Side = "this tab" | "the other tab";

/** The version that is not chosen is saved as a copy first. If that fails, nothing changes. */
export function settle({ program, draft, shared }: Controller, chosen: Side): WriteFailure | null {
  const theirs = program.files.map(({ name, text }) => ({
    name,
    text: edits.stored(editName(program, name))?.text ?? text,
  }));
  const files = chosen === "this tab" ? theirs : draft.files;
  const copy = copyOf({ ...program, files }, "Not chosen when two tabs differed");
  const copyName = newId();
  const failure = copies.write(copyName, { ...copy, fromLink: shared });
  if (failure) {
    copies.remove(copyName);
    return failure;
  }

  for (const file of program.files) {
    const name = editName(program, file.name);
    const mine = edits.failure(name) && edits.read(name);
    edits.yield(name);
    if (mine && chosen === "this tab") edits.write(name, mine);
  }
  const mine = projects.read(program.id);
  if (mine && projects.failure(program.id)) {
    const other = projects.stored(program.id) ?? mine;
    projects.yield(program.id);
    projects.write(program.id, chosen === "this tab" ? joined(mine, other) : joined(other, mine));
  }
  return null;
}

/** The chosen project, with the files that only the other has. */
function joined(chosen: Project, other: Project): Project {
  const names = [...chosen.files, ...chosen.uploads].map(({ name }) => name);
  const isNew = ({ name }: { name: string }) => !names.includes(name);
  return {
    ...chosen,
    files: [...chosen.files, ...other.files.filter(isNew)],
    uploads: [...chosen.uploads, ...other.uploads.filter(isNew)],
  };
}
