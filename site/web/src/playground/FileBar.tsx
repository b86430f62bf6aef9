/** A project's row of tabs, with the way to its files. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../ui/Icon.tsx";
import { lazy } from "../ui/Lazy.tsx";
import { Action, Notice } from "../ui/Notice.tsx";
import { count } from "../ui/words.ts";
import type { Playground } from "./playground.ts";

const FilesPanel = lazy(async () => (await import("./FilesPanel.tsx")).FilesPanel);

export function FileBar({ playground, tabs }: { playground: Playground; tabs: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  const { note, contents } = playground;
  const uploads = playground.project?.uploads ?? [];
  const missing = uploads.filter(({ id }) => !contents.has(id)).map(({ name }) => name);
  const actions = (
    <>
      {note?.undo && <Action onClick={note.undo}>Undo</Action>}
      <Action onClick={() => playground.say(undefined)}>Dismiss</Action>
    </>
  );
  return (
    <>
      <div class="file-bar">
        {tabs}
        <button
          type="button"
          class="button quiet"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <Icon name="folder" />
          Files
          {uploads.length > 0 && <span class="cell-tag">{count(uploads.length, "data file")}</span>}
        </button>
      </div>
      {open && <FilesPanel playground={playground} />}
      {note && (
        <Notice key={note.text} tone={note.tone} alert actions={actions}>
          {note.text}
        </Notice>
      )}
      {missing.length > 0 && (
        <Notice tone="warning">
          This browser does not have the data of <code>{missing.join(", ")}</code>. Upload it again
          under Files.
        </Notice>
      )}
    </>
  );
}
