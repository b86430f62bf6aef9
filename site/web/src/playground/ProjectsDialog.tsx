/** The learner's projects, and the templates that start a new one. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { fileOf, type Program } from "../cell/program.ts";
import { Tool } from "../ui/Tool.tsx";
import { count } from "../ui/words.ts";
import { dateOf } from "../work/describe.ts";
import { allItems, savedAt } from "../work/items.ts";
import { piecesOf } from "../work/merge.ts";
import { closeSheet, Sheet, showSheet } from "../work/Sheet.tsx";
import { type Note, Status } from "../work/Status.tsx";
import { focusRename, NameField } from "./NameField.tsx";
import type { Playground } from "./playground.ts";
import { type Project, projects } from "./saved.ts";

type Template = Pick<Program, "title" | "entry" | "files"> & { summary: string };

const EMPTY: Template = {
  title: "Empty project",
  summary: "One blank Python file.",
  entry: "main.py",
  files: [{ ...fileOf("main.py", ""), added: true }],
};
const MAX_TITLE = 100;

export function showProjects(playground: Playground, startNew: boolean): void {
  showSheet(
    <Sheet title={startNew ? "New project" : "Projects"}>
      {!startNew && <ProjectList playground={playground} />}
      {!startNew && <h3>Start a new one</h3>}
      <Templates playground={playground} />
    </Sheet>,
  );
}

function Templates({ playground }: { playground: Playground }) {
  const listed: Template[] = JSON.parse(document.getElementById("templates")?.textContent ?? "[]");
  const create = async ({ title, entry, files }: Template) => {
    await playground.create({ title, entry, files });
    closeSheet();
  };
  return (
    <ul class="templates" aria-label="Templates">
      {[EMPTY, ...listed].map((template) => (
        <li key={template.title}>
          <button type="button" onClick={() => create(template)}>
            <strong>{template.title}</strong> <span>{template.summary}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function ProjectList({ playground }: { playground: Playground }) {
  const [renaming, setRenaming] = useState<string>();
  const [note, setNote] = useState<Note>();
  const list = useRef<HTMLUListElement>(null);
  // The Delete button has gone with its row, so the keyboard moves on to Undo.
  useLayoutEffect(() => document.querySelector<HTMLElement>(".sheet-note button")?.focus(), [note]);

  const pieces = piecesOf(allItems());
  const rows = playground.ids
    .map((id) => ({ id, ...(playground.read(id) as Project) }))
    .map((row) => ({ ...row, saved: savedAt(pieces.get(`projects:${row.id}`) ?? new Map()) }))
    .sort((a, b) => b.saved - a.saved);

  const open = async (id: string) => {
    await playground.open(id);
    closeSheet();
  };
  const rename = async (id: string, typed: string | null) => {
    const title = typed?.trim().slice(0, MAX_TITLE);
    if (title) await playground.change(id, { title });
    const failure = projects.failure(id);
    if (failure) setNote({ text: failure.message, tone: "danger" });
    setRenaming(undefined);
    focusRename(list.current, id);
  };
  const remove = async (id: string, title: string) => {
    const wasOpen = id === playground.id;
    const restore = await playground.delete(id);
    const undo = async () => {
      await restore();
      if (wasOpen) await playground.open(id);
      setNote({ tone: "info", text: `"${title}" is back.` });
      list.current?.focus();
    };
    setNote({ tone: "info", text: `"${title}" was deleted.`, undo });
  };

  return (
    <>
      <ul ref={list} class="projects" aria-label="Your projects" tabIndex={-1}>
        {rows.map(({ id, title, files, uploads, saved }) => (
          <li key={id} data-row={id}>
            {id === renaming ? (
              <NameField label="Name of the project" name={title} onDone={(t) => rename(id, t)} />
            ) : (
              <>
                <button
                  type="button"
                  class="projects-open"
                  aria-current={id === playground.id}
                  onClick={() => open(id)}
                >
                  <strong>{title}</strong>{" "}
                  <span>
                    {count(files.length + uploads.length, "file")}
                    {saved > 0 && ` · ${dateOf(saved)}`}
                  </span>
                </button>
                <Tool
                  icon="rename"
                  class="rename"
                  label={`Rename ${title}`}
                  onClick={() => setRenaming(id)}
                />
                {id !== playground.built.id && (
                  <Tool icon="delete" label={`Delete ${title}`} onClick={() => remove(id, title)} />
                )}
              </>
            )}
          </li>
        ))}
      </ul>
      <Status note={note} />
    </>
  );
}
