/** The list of a project's files, where they are added, renamed, deleted and uploaded. */

import { useRef, useState } from "preact/hooks";
import { Icon } from "../ui/Icon.tsx";
import { Tool } from "../ui/Tool.tsx";
import { PickFiles } from "../work/PickFiles.tsx";
import { Files, MAX_DATA } from "./files.ts";
import { AS_TYPED, focusRename, NameField } from "./NameField.tsx";
import { isScript } from "./names.ts";
import type { Playground } from "./playground.ts";

export function FilesPanel({ playground }: { playground: Playground }) {
  const [renaming, setRenaming] = useState<string>();
  const list = useRef<HTMLUListElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const { id, project } = playground;
  if (!id || !project) return null;
  const files = new Files(playground, id);
  const rows: { name: string; size?: number }[] = [...project.files, ...project.uploads];
  const programs = project.files.filter(({ name }) => name.endsWith(".py"));

  const add = async (event: Event) => {
    event.preventDefault();
    if (field.current && (await files.add(field.current.value))) field.current.value = "";
  };
  const rename = async (index: number, old: string, name: string | null) => {
    if (name !== null && !(await files.rename(old, name))) return;
    setRenaming(undefined);
    focusRename(list.current, String(index));
  };
  const remove = async (name: string) => {
    if (await files.delete(name)) list.current?.focus();
  };

  return (
    <div class="files">
      <ul ref={list} aria-label="Files of this project" tabIndex={-1}>
        {rows.map(({ name, size }, index) => (
          <li key={name} data-row={index}>
            {name === renaming ? (
              <NameField
                label={`New name for ${name}`}
                name={name}
                onDone={(typed) => rename(index, name, typed)}
              />
            ) : (
              <>
                <Icon name={size === undefined ? "code" : "data"} />
                {size === undefined ? (
                  <button type="button" class="files-name" onClick={() => files.show(name)}>
                    {name}
                  </button>
                ) : (
                  <span class="files-name">{name}</span>
                )}
                <span class="files-about">
                  {name === project.entry && "starts here"}
                  {isScript(name) && "script"}
                  {size !== undefined && sizeOf(size)}
                </span>
                {name !== ".env" && (
                  <>
                    <Tool
                      icon="rename"
                      class="rename"
                      label={`Rename ${name}`}
                      onClick={() => setRenaming(name)}
                    />
                    <Tool icon="delete" label={`Delete ${name}`} onClick={() => remove(name)} />
                  </>
                )}
              </>
            )}
          </li>
        ))}
      </ul>
      <div class="files-tools">
        <form onSubmit={add}>
          <label for="files-new">New file</label>
          <input id="files-new" ref={field} placeholder="tools.py" {...AS_TYPED} />
          <button type="submit" class="button">
            Add
          </button>
        </form>
        <div>
          <label for="files-entry">Start in</label>
          <select
            id="files-entry"
            value={project.entry}
            onChange={(event) => playground.change(id, { entry: event.currentTarget.value })}
          >
            {programs.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </div>
        <div>
          <PickFiles multiple onPick={(picked) => files.upload(picked)}>
            <Icon name="upload" />
            Upload
          </PickFiles>
          <p>
            Or drop files here: code, CSV, SQLite or any other data, up to {sizeOf(MAX_DATA)} in
            all.
          </p>
        </div>
      </div>
    </div>
  );
}

function sizeOf(bytes: number): string {
  const unit = bytes < 1e3 ? 0 : bytes < 1e6 ? 1 : 2;
  return `${Number((bytes / 1000 ** unit).toPrecision(3))} ${["bytes", "kB", "MB"][unit]}`;
}
