/** Saves all of a learner's work as a file, and says how that went. */

import { site } from "../site.ts";
import { BackupError, writeBackup } from "./backup.ts";
import type { Note } from "./Status.tsx";
import { saveFile } from "./save-file.ts";

/** `isWhole` is whether the file has all of the work, apart from keys. */
export async function exportWork(): Promise<{ note: Note; isWhole: boolean }> {
  const { file, removed, missing } = await writeBackup();
  const name = `${site.course}-work-${new Date().toLocaleDateString("sv")}.json`;
  saveFile(name, file);
  const list = [...removed, ...missing];
  const lacks = " The file has everything but the following. Your own work is unchanged.";
  const text = `Exported as ${name}.${list.length ? lacks : ""}`;
  const note: Note = { tone: list.length ? "warning" : "success", text, list };
  return { note, isWhole: !missing.length };
}

/** For an export or an import that failed. */
export function noteOf(error: Error): Note {
  const cause = error instanceof BackupError ? "" : "The browser could not handle the file: ";
  return { tone: "danger", text: `${cause}${error.message} Nothing was changed.` };
}
