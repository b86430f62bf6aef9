/** A program with the learner's edits, kept in step with storage and with other tabs. */

import type { WriteFailure } from "../storage.ts";
import { copies, copyOf, isLinkId, LINK_REASON } from "../work/copies.ts";
import { type Edit, editName, edits, fingerprint } from "./edits.ts";
import { type File, hasNamesake, type Program, type Text } from "./program.ts";

export class Draft {
  #edits = new Map<string, Edit>();
  #hasNamesake: boolean;
  /** Stops following other tabs. */
  readonly close: () => void;

  constructor(
    public program: Program,
    private onChange: () => void,
  ) {
    this.#hasNamesake = hasNamesake(program);
    this.#load();
    const reload = () => {
      this.#load();
      onChange();
    };
    const unsubscribe = edits.onChange((name) => {
      if (name === null || name.startsWith(editName(program, ""))) reload();
    });
    // A page that comes back from the browser's history has missed the other tabs' changes.
    addEventListener("pageshow", reload);
    this.close = () => {
      unsubscribe();
      removeEventListener("pageshow", reload);
    };
  }

  get files(): File[] {
    return this.program.files.map((file) => ({ ...file, text: this.#text(file.name) }));
  }

  /** The files that Reset brings back. */
  get originals(): File[] {
    return this.program.files.filter((file) => !file.added);
  }

  /** Files that differ from their originals. */
  get edited(): string[] {
    return this.originals.map((file) => file.name).filter((name) => this.#edits.has(name));
  }

  /** Edited files whose original has changed since. */
  get outdated(): string[] {
    return this.edited.filter(
      (name) => this.#edits.get(name)?.original !== fingerprint(this.original(name)),
    );
  }

  /** Of all the code as it is now. */
  get fingerprint(): string {
    return fingerprint(JSON.stringify(this.files.map((file) => file.text)));
  }

  get failure(): WriteFailure | undefined {
    const names = this.program.files.map((file) => editName(this.program, file.name));
    return (
      names.map((name) => edits.failure(name) ?? edits.refusal(name)).find(Boolean) ?? undefined
    );
  }

  holds(files: Text[]): boolean {
    return files.every(({ name, text }) => this.#text(name) === text);
  }

  original(name: string): string {
    return this.program.files.find((file) => file.name === name)?.text ?? "";
  }

  edit(name: string, text: string): void {
    const original = this.#edits.get(name)?.original ?? fingerprint(this.original(name));
    const { title, entry } = this.program;
    const cell = { title: this.#hasNamesake ? undefined : title, entry };
    this.#put(name, { text, original, cell });
  }

  /** Changes several files at once. Returns the function that undoes it. */
  replace(texts: Text[]): () => void {
    const files = texts.filter(({ name }) => this.program.files.some((file) => file.name === name));
    const before = new Map(this.#edits);
    for (const file of files) this.edit(file.name, file.text);
    return () => {
      // A file that another tab has changed since holds newer work than the undo does.
      const untouched = files.filter((file) => this.holds([file]));
      for (const { name } of untouched) this.#put(name, before.get(name));
    };
  }

  /** Records that the learner knows of the newer original, and keeps their own text. */
  keep(): void {
    for (const [name, edit] of this.#edits) {
      this.#put(name, { ...edit, original: fingerprint(this.original(name)) });
    }
  }

  /** Follows a project whose files, entry or title have changed. */
  reshape(program: Program): void {
    this.program = program;
    this.#load();
    this.onChange();
  }

  #text(name: string): string {
    return this.#edits.get(name)?.text ?? this.original(name);
  }

  #put(name: string, edit: Edit | undefined): void {
    const item = editName(this.program, name);
    this.#remember(name, edit);
    const kept = this.#edits.get(name);
    if (kept) edits.write(item, kept);
    else edits.remove(item);
    this.#remember(name, edits.read(item)); // Removing may have uncovered another tab's edit.
    if (isLinkId(this.program.id)) this.#keepLink();
    this.onChange();
  }

  /** The rest of a link's program is only in the link, and its edits are of little use alone. */
  #keepLink(): void {
    const { id } = this.program;
    if (!this.#edits.size) copies.remove(id);
    else if (!copies.read(id)) copies.write(id, copyOf(this.program, LINK_REASON));
  }

  #load(): void {
    this.#edits.clear();
    for (const { name } of this.program.files) {
      this.#remember(name, edits.read(editName(this.program, name)));
    }
  }

  #remember(name: string, edit: Edit | undefined): void {
    if (edit && edit.text !== this.original(name)) this.#edits.set(name, edit);
    else this.#edits.delete(name);
  }
}
