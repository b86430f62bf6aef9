/** Adds, renames, deletes and uploads the files of the open project. */

import { type Edit, editName, edits, fingerprint } from "../cell/edits.ts";
import type { File } from "../cell/program.ts";
import { copies, copyOf, keepReplaced } from "../work/copies.ts";
import { keepUploads, newId, type Upload } from "../work/uploads.ts";
import { nameProblem, tidyName } from "./names.ts";
import type { Playground } from "./playground.ts";
import { discardUploads, type Project } from "./saved.ts";

export const MAX_DATA = 50_000_000;
const MAX_CODE = 1_000_000;
const CODE = /\.py$|\.practice\.toml$|^\.env$/;

/** All that a project has under one name: code, data or nothing. */
interface Slot {
  name: string;
  /** Its place in its list. */
  at?: number;
  file?: File;
  edit?: Edit;
  upload?: Upload;
  content?: string;
}

/** A change that cannot be made. The message is for the learner. */
class Refusal extends Error {}

/** Each change says how it went, and resolves to whether it was made. */
export class Files {
  constructor(
    private playground: Playground,
    readonly id: string,
  ) {}

  add(typed: string): Promise<boolean> {
    return this.#attempt(async () => {
      const tidy = tidyName(typed);
      const name = /^[^.]*[^./]$/.test(tidy) ? `${tidy}.py` : tidy;
      refuse(nameProblem(name, this.#names));
      await this.#write([codeSlot(name, "")]);
      this.playground.cell?.goTo(name, 1);
      this.playground.say(undefined);
    });
  }

  rename(old: string, typed: string): Promise<boolean> {
    return this.#attempt(async () => {
      const name = tidyName(typed);
      if (name === old) return;
      const isEntry = old === this.#project.entry;
      if (isEntry && !name.endsWith(".py")) refuse("The program starts here, so keep the .py.");
      const scriptOf = (file: string) => file.replace(/\.py$/, ".practice.toml");
      const moves = new Map([[old, name]]);
      // The practice model finds a script by the name of its program.
      if (name.endsWith(".py") && old.endsWith(".py") && this.#names.includes(scriptOf(old))) {
        moves.set(scriptOf(old), scriptOf(name));
      }
      const others = this.#names.filter((other) => !moves.has(other));
      for (const to of moves.values()) refuse(nameProblem(to, others));
      const slots = [...moves].flatMap(([from, to]) => [
        { name: from },
        { ...this.#read(from), name: to },
      ]);
      const { cell } = this.playground;
      const wasShown = cell?.tab === old;
      await this.#write(slots, isEntry ? name : undefined);
      if (wasShown) cell.update({ tab: name });
      this.playground.say({
        text: `${old} is now ${name}. Code that names it needs the new name.`,
      });
    });
  }

  delete(name: string): Promise<boolean> {
    return this.#attempt(async () => {
      if (name === this.#project.entry) {
        refuse(`The program starts in ${name}. Choose another file to start in first.`);
      }
      await this.#writeWithUndo([{ name }], `${name} was deleted.`);
    });
  }

  /** Code gets a tab. Anything else is data, and is kept byte for byte. */
  upload(picked: globalThis.File[]): Promise<boolean> {
    return this.#attempt(async () => {
      const named = new Map(picked.map((file) => [tidyName(file.name), file]));
      const all = [...new Set([...this.#names, ...named.keys()])];
      const staying = this.#project.uploads.filter(({ name }) => !named.has(name));
      let total = staying.reduce((sum, { size }) => sum + size, 0);
      for (const [name, { size }] of named) {
        refuse(nameProblem(name, all.toSpliced(all.indexOf(name), 1)));
        total += CODE.test(name) ? 0 : size;
        if (total > MAX_DATA) {
          refuse(`${name} would take this project past 50 MB of data. Use a part of it instead.`);
        }
      }
      const slots = await Promise.all([...named].map(([name, file]) => this.#slotFor(name, file)));
      const replaced = [...named.keys()].filter((name) => this.#names.includes(name));
      const data = slots.find((slot) => slot.upload)?.name;
      const sentences = [
        `Uploaded ${[...named.keys()].join(", ")}.`,
        replaced.length ? `That replaced the earlier ${replaced.join(", ")}.` : "",
        data ? `Code finds a file by its name, as in open("${data}").` : "",
      ];
      await this.#writeWithUndo(slots, sentences.join(" "));
    });
  }

  /** Gives a practice script a tab. */
  async show(name: string): Promise<void> {
    const slot = this.#read(name);
    if (slot.file?.hidden) await this.#write([{ ...slot, file: { ...slot.file, hidden: false } }]);
    this.playground.cell?.goTo(name, 1);
  }

  get #project(): Project {
    return this.playground.read(this.id) ?? refuse("This project was deleted in another tab.");
  }

  get #names(): string[] {
    const { files, uploads } = this.#project;
    return [...files, ...uploads].map((file) => file.name);
  }

  async #attempt(change: () => Promise<void>): Promise<boolean> {
    try {
      await change();
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.playground.say({ text: error.message, tone: "danger" });
      return false;
    }
  }

  async #slotFor(name: string, picked: Blob): Promise<Slot> {
    const { at, file } = this.#read(name);
    if (!CODE.test(name)) {
      const content = await base64Of(picked).catch(() =>
        refuse(`${name} could not be read. If it is a folder, upload the files in it.`),
      );
      return { name, at, upload: { name, id: newId(), size: picked.size }, content };
    }
    if (picked.size > MAX_CODE) refuse(`${name} is over 1 MB, which is the limit for code.`);
    try {
      const text = new TextDecoder("utf-8", { fatal: true }).decode(await picked.arrayBuffer());
      if (!file) return { ...codeSlot(name, text), at };
      // It becomes an edit of the file that is there, so that Reset still has the original.
      const edit = { text, original: fingerprint(file.text) };
      return { name, at, file: { ...file, hidden: false }, edit };
    } catch {
      return refuse(`${name} is not UTF-8 text. Save it as UTF-8, and upload it again.`);
    }
  }

  #read(name: string): Slot {
    const { files, uploads } = this.#project;
    const file = files.find((other) => other.name === name);
    if (file)
      return { name, at: files.indexOf(file), file, edit: edits.read(editName(this, name)) };
    const upload = uploads.find((other) => other.name === name);
    if (!upload) return { name };
    const content = this.playground.contents.get(upload.id);
    return { name, at: uploads.indexOf(upload), upload, content };
  }

  async #write(slots: Slot[], entry?: string): Promise<void> {
    const listed = this.#project.uploads.map(({ id }) => id);
    const fresh = slots.flatMap(({ upload, content }) =>
      upload && content !== undefined && !listed.includes(upload.id)
        ? [[upload.id, content] as const]
        : [],
    );
    await keepUploads(new Map(fresh));

    const project = this.#project;
    const isOther = ({ name }: { name: string }) => !slots.some((slot) => slot.name === name);
    const [files, uploads] = [project.files.filter(isOther), project.uploads.filter(isOther)];
    for (const { name, at, file, edit, upload } of slots) {
      const beforeEnv = files.at(-1)?.name === ".env" ? -1 : files.length;
      if (file) files.splice(at ?? beforeEnv, 0, { ...file, name });
      if (upload) uploads.splice(at ?? uploads.length, 0, { ...upload, name });
      if (edit) edits.write(editName(this, name), edit);
      else edits.remove(editName(this, name));
    }
    await this.playground.change(this.id, { files, uploads, entry: entry ?? project.entry });
    await discardUploads(listed.filter((id) => !uploads.some((upload) => upload.id === id)));
  }

  async #writeWithUndo(slots: Slot[], text: string): Promise<void> {
    const before = slots.map(({ name }) => this.#read(name));
    const kept = this.#keepCode(before);
    await this.#write(slots);
    const stateOf = ({ name }: Slot) => {
      const { file, edit, upload } = this.#read(name);
      return JSON.stringify([file?.text, edit, upload, name === this.#project.entry]);
    };
    const left = before.map(stateOf);
    const undo = () =>
      this.#attempt(async () => {
        const changed = before.find((slot, at) => stateOf(slot) !== left[at]);
        if (changed) refuse(`${changed.name} has changed since, so this can no longer be undone.`);
        await this.#write(before);
        if (kept) copies.remove(kept);
        this.playground.say({ text: "That was undone." });
      });
    this.playground.say({ text, undo });
  }

  /** Undo lasts only as long as the page, so code that is about to go is also kept in Your work. */
  #keepCode(going: Slot[]): string | undefined {
    const names = going.filter(({ file, edit }) => (edit ?? file)?.text).map(({ name }) => name);
    if (!names.length) return undefined;
    const files = this.#project.files.map(({ name, text }) => ({
      name,
      text: this.#read(name).edit?.text ?? text,
    }));
    const reason = `Before ${names.join(", ")} was replaced or deleted`;
    const { fromLink } = this.#project;
    return keepReplaced(this.id, { ...copyOf({ ...this.#project, files }, reason), fromLink });
  }
}

function refuse(problem: string): never;
function refuse(problem: string | undefined): void;
function refuse(problem: string | undefined): void {
  if (problem) throw new Refusal(problem);
}

function codeSlot(name: string, text: string): Slot {
  const file = { name, text: "", hidden: false, highlight: [], added: true };
  return { name, file, edit: text ? { text, original: fingerprint("") } : undefined };
}

function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
