/** A program with the learner's edits, kept in step with storage and with other tabs. */

import { computed, type Signal, signal } from "@preact/signals-core";
import type { WriteFailure } from "../storage.ts";
import { copies, copyOf, isLinkId, LINK_REASON } from "../work/copies.ts";
import { type Edit, editName, edits, fingerprint } from "./edits.ts";
import { type File, hasNamesake, type Program, type Text } from "./program.ts";

export class Draft {
  readonly #program: Signal<Program>;
  readonly #hasNamesake: boolean;
  /** The saved edits that differ from their originals, by file. */
  readonly #edits = computed(() => {
    const found = new Map<string, Edit>();
    for (const { name, text } of this.program.files) {
      const edit = edits.read(editName(this.program, name));
      if (edit && edit.text !== text) found.set(name, edit);
    }
    return found;
  });

  constructor(program: Program) {
    this.#program = signal(program);
    this.#hasNamesake = hasNamesake(program);
  }

  get program(): Program {
    return this.#program.value;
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
    return this.originals.map((file) => file.name).filter((name) => this.#edits.value.has(name));
  }

  /** Edited files whose original has changed since. */
  get outdated(): string[] {
    return this.edited.filter(
      (name) => this.#edits.value.get(name)?.original !== fingerprint(this.original(name)),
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
    const original = this.#edits.value.get(name)?.original ?? fingerprint(this.original(name));
    const { title, entry } = this.program;
    const cell = { title: this.#hasNamesake ? undefined : title, entry };
    this.#put(name, { text, original, cell });
  }

  /** Changes several files at once. Returns the function that undoes it. */
  replace(texts: Text[]): () => void {
    const files = texts.filter(({ name }) => this.program.files.some((file) => file.name === name));
    const before = this.#edits.value;
    for (const file of files) this.edit(file.name, file.text);
    return () => {
      // A file that another tab has changed since holds newer work than the undo does.
      const untouched = files.filter((file) => this.holds([file]));
      for (const { name } of untouched) this.#put(name, before.get(name));
    };
  }

  /** Records that the learner knows of the newer original, and keeps their own text. */
  keep(): void {
    for (const [name, edit] of this.#edits.value) {
      this.#put(name, { ...edit, original: fingerprint(this.original(name)) });
    }
  }

  /** Follows a project whose files, entry or title have changed. */
  reshape(program: Program): void {
    this.#program.value = program;
  }

  #text(name: string): string {
    return this.#edits.value.get(name)?.text ?? this.original(name);
  }

  #put(name: string, edit: Edit | undefined): void {
    const item = editName(this.program, name);
    if (edit && edit.text !== this.original(name)) edits.write(item, edit);
    else edits.remove(item);
    if (isLinkId(this.program.id)) this.#keepLink();
  }

  /** The rest of a link's program is only in the link, and its edits are of little use alone. */
  #keepLink(): void {
    const { id } = this.program;
    if (!this.#edits.value.size) copies.remove(id);
    else if (!copies.read(id)) copies.write(id, copyOf(this.program, LINK_REASON));
  }
}
