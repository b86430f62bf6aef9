/** What the playground's cell shows: a project, kept in step with other tabs, or a share link. */

import { untracked } from "@preact/signals-core";
import { createContext } from "preact";
import { Controller } from "../cell/controller.ts";
import { editName, edits } from "../cell/edits.ts";
import { type Program, withEnv } from "../cell/program.ts";
import { forThisPage, pageEffect } from "../page/lifetime.ts";
import { visited } from "../page/saved-progress.ts";
import { isShareLink, readLink } from "../share/link.ts";
import { type WriteFailure, watchItems } from "../storage.ts";
import { keepUploads, newId, readUploads, uploadFailure } from "../work/uploads.ts";
import { discardUploads, ID_PREFIX, OPEN_PROJECT, type Project, projects } from "./saved.ts";

export interface Note {
  text: string;
  tone?: "danger";
  undo?(): void;
}

/** Absent in a lesson's cells. */
export const InPlayground = createContext<Playground | undefined>(undefined);

export class Playground {
  cell?: Controller;
  /** The open project, as the cell has it. There is none while a share link is open. */
  project?: Project;
  /** The content of its data files, by id. */
  contents = new Map<string, string>();
  /** What last happened to its files. */
  note?: Note;
  /** Counts what has been asked for, so that a slow answer never replaces a later one. */
  #turn = 0;
  #id?: string;

  constructor(
    private figure: HTMLElement,
    /** The course's own program, which is the first project. */
    readonly built: Program,
    private draw: (cell: Controller, linkError?: string) => void,
  ) {
    addEventListener("hashchange", () => this.followAddress(), forThisPage());
    pageEffect(() => {
      watchItems("projects:");
      untracked(() => this.#refresh());
    });
  }

  /** The id of the open project. */
  get id(): string | undefined {
    return this.#id;
  }

  get ids(): string[] {
    return [...new Set([this.built.id, ...projects.names()])].filter((id) => this.read(id));
  }

  /** Why the open project is in this page alone. */
  get failure(): WriteFailure | undefined {
    if (!this.#id) return undefined;
    const ofData = this.project?.uploads.map(uploadFailure).find(Boolean);
    return projects.failure(this.#id) ?? projects.refusal(this.#id) ?? ofData;
  }

  read(id: string): Project | undefined {
    const { title, entry, files } = this.built;
    const first = id === this.built.id ? { title, entry, files, uploads: [] } : undefined;
    return projects.read(id) ?? first;
  }

  async followAddress(): Promise<void> {
    const fragment = location.hash;
    if (fragment.startsWith(OPEN_PROJECT)) {
      const id = fragment.slice(OPEN_PROJECT.length);
      history.replaceState(null, "", location.pathname);
      return this.open(this.read(id) ? id : this.#usual());
    }
    if (!isShareLink(fragment)) {
      // Other fragments, such as that of the skip link, are no reason to change the program.
      if (!this.cell || (!this.#id && !fragment)) await this.#load(this.#usual());
      return;
    }
    const turn = ++this.#turn;
    const opened = await readLink(fragment);
    if (turn !== this.#turn) return;
    if ("error" in opened) return this.#load(this.#usual(), opened.error);
    this.#id = this.project = undefined;
    this.#show(opened, true);
  }

  async open(id: string): Promise<void> {
    if (isShareLink(location.hash)) history.pushState(null, "", location.pathname);
    visited.write("project", id);
    await this.#load(id);
  }

  create(source: Pick<Program, "title" | "entry" | "files">, fromLink = false): Promise<void> {
    const taken = this.ids.map((id) => this.read(id)?.title);
    let title = source.title.trim() || "Project";
    for (let n = 2; taken.includes(title); n++) title = `${source.title.trim() || "Project"} ${n}`;
    const id = ID_PREFIX + newId();
    const { entry, files } = withEnv({ ...this.built, ...source });
    projects.write(id, { title, entry, files, uploads: [], fromLink });
    return this.open(id);
  }

  /** Changes what is stored now, which another tab may have changed since this one drew it. */
  change(id: string, changes: Partial<Project>): Promise<void> {
    const project = this.read(id);
    if (project) projects.write(id, { ...project, ...changes });
    return this.#refresh();
  }

  /** Gives the function that undoes it. */
  async delete(id: string): Promise<() => Promise<void>> {
    const project = this.read(id) as Project;
    const uploads = project.uploads.map((upload) => upload.id);
    const contents = await readUploads(uploads);
    const typed = project.files.map(({ name }) => editName({ id }, name));
    const texts = typed.map((name) => [name, edits.read(name)] as const);
    if (id === this.#id) await this.open(this.built.id);
    projects.remove(id);
    for (const name of typed) edits.remove(name);
    await discardUploads(uploads);
    return async () => {
      await keepUploads(contents);
      for (const [name, edit] of texts) if (edit) edits.write(name, edit);
      projects.write(id, project);
    };
  }

  say(note: Note | undefined): void {
    this.note = note;
    this.cell?.changed();
  }

  /** Brings the cell up to date with what is stored. */
  async #refresh(): Promise<void> {
    const { cell, project, contents } = this;
    const id = this.#id;
    if (!id || !cell || !project) return;
    if (this.read(id)) return this.#load(id);
    if (projects.refusal(id)) return;
    const files = cell.draft.files;
    await this.#load(this.built.id);
    const undo = async () => {
      await keepUploads(contents);
      if (!this.read(id)) projects.write(id, { ...project, files });
      await this.open(id);
    };
    const text = `"${project.title}" was deleted in another tab, or by undoing an import.`;
    this.say({ text, undo });
  }

  /** Each tab comes back to its own project, and a new tab to the one that was opened last. */
  #usual(): string {
    const ids = [history.state?.project, visited.read("project")];
    return ids.find((id) => typeof id === "string" && this.read(id)) ?? this.built.id;
  }

  async #load(id: string, linkError?: string): Promise<void> {
    const turn = ++this.#turn;
    const project = this.read(id);
    if (!project) return;
    this.#id = id;
    const ids = project.uploads.map((upload) => upload.id);
    const kept = [...this.contents].filter(([known]) => ids.includes(known));
    const read = await readUploads(ids.filter((other) => !this.contents.has(other)));
    if (turn !== this.#turn) return;
    this.project = project;
    this.contents = new Map([...kept, ...read]);
    if (history.state?.project !== id) history.replaceState({ project: id }, "");

    const program = this.#programOf(id, project);
    const { cell } = this;
    if (cell?.program.id !== id || linkError) {
      return this.#show(program, project.fromLink === true, linkError);
    }
    if (!program.files.some(({ name }) => name === cell.tab)) cell.tab = program.entry;
    cell.draft.reshape(program);
    cell.changed();
  }

  #programOf(id: string, { title, entry, files, uploads }: Project): Program {
    if (files === this.built.files && title === this.built.title && !uploads.length) {
      return this.built;
    }
    const present = uploads.filter((upload) => this.contents.has(upload.id));
    const named = Object.fromEntries(present.map((u) => [u.name, this.contents.get(u.id) ?? ""]));
    return {
      ...this.built,
      id,
      title,
      entry,
      files,
      active: entry,
      recorded: null,
      uploads: named,
    };
  }

  #show(program: Program, shared: boolean, linkError?: string): void {
    this.cell?.close();
    this.note = undefined;
    this.cell = new Controller(this.figure, program, shared);
    this.draw(this.cell, linkError);
  }
}
