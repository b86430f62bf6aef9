/** Saves all of a learner's work as a file, and says how that went. */

import { site } from "../site.ts";
import { BackupError, writeBackup } from "./backup.ts";
import type { Note } from "./Status.tsx";
import { saveFile } from "./save-file.ts";

export async function exportWork(): Promise<Note> {
  const { file, cleaned, leftOut } = await writeBackup();
  const name = `${site.course}-work-${new Date().toLocaleDateString("sv")}.json`;
  saveFile(name, file);
  const notes = [
    `Exported as ${name}.`,
    cleaned ? "A key or other secret was removed from the file's copy of your code." : "",
    leftOut.length ? `Left out for holding a key: ${leftOut.join(", ")}.` : "",
  ];
  return { tone: cleaned || leftOut.length ? "warning" : "success", text: notes.join(" ") };
}

/** For an export or an import that failed. */
export function noteOf(error: Error): Note {
  const cause = error instanceof BackupError ? "" : "The browser could not handle the file: ";
  return { tone: "danger", text: `${cause}${error.message} Nothing was changed.` };
}
