/** The file tabs and the editor, with the plain code standing in until the editor arrives. */

import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { FileBar } from "../../playground/FileBar.tsx";
import { InPlayground } from "../../playground/playground.ts";
import { useId } from "../../ui/hooks.ts";
import { Action, Notice } from "../../ui/Notice.tsx";
import type { Controller } from "../controller.ts";
import type { File } from "../program.ts";
import type { Editor } from "./editor.ts";
import { Tabs } from "./Tabs.tsx";

const UNSEEN_DELAY_MS = 2000;

export function Code({ cell, built }: { cell: Controller; built: Element | null }) {
  const id = useId();
  const playground = useContext(InPlayground);
  const files = cell.draft.files.filter((file) => !file.hidden);
  const file = files.find(({ name }) => name === cell.tab) ?? files[0];
  if (!file) return null;
  const tabbed = files.length > 1;
  const pristine =
    cell.program === (playground?.built ?? cell.program) &&
    file.name === cell.program.active &&
    !cell.draft.edited.includes(file.name);
  const tabs = tabbed && <Tabs cell={cell} files={files} selected={file.name} panel={id} />;
  return (
    <div class="cell-code" hidden={cell.collapsed}>
      {playground?.project ? <FileBar playground={playground} tabs={tabs} /> : tabs}
      <div class="cell-file" id={id} {...(tabbed && { role: "tabpanel", "aria-label": file.name })}>
        <Editing cell={cell} file={file} built={pristine ? built : null} />
      </div>
    </div>
  );
}

function Editing({ cell, file, built }: { cell: Controller; file: File; built: Element | null }) {
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const [failed, setFailed] = useState(false);

  useLayoutEffect(() => {
    const code = whenWanted(cell.figure).then(() => import("./editor.ts"));
    const loading = code.then(
      async ({ Editor }) => {
        // A task for each cell, so that a page of many cells never holds up a click.
        await new Promise((resolve) => setTimeout(resolve));
        if (!host.current) return;
        const made = new Editor(host.current, (name, text) => cell.edit(name, text));
        setEditor(made);
        return made;
      },
      () => setFailed(true),
    );
    return () => void loading.then((made) => made?.destroy());
  }, [cell]);

  useLayoutEffect(() => {
    // The draft, not `file`: a key pressed since this draw began must not be taken back.
    const current = cell.draft.files.find(({ name }) => name === file.name) ?? file;
    editor?.show(current, cell.draft.original(file.name));
  }, [editor, file.name, file.text]);

  useEffect(() => {
    if (cell.target) editor?.goTo(cell.target.line);
  }, [editor, cell.target]);

  return (
    <>
      {!editor && <StandIn text={file.text} built={built} />}
      <div class="cell-editor" ref={host} hidden={!editor} />
      {failed && (
        <Notice tone="danger" actions={<Action onClick={() => location.reload()}>Reload</Action>}>
          The editor could not be loaded. Check your connection, then reload the page.
        </Notice>
      )}
    </>
  );
}

/** A cell that is out of sight leaves the processor to Python, until that has usually started. */
function whenWanted(figure: Element): Promise<void> {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) want();
    });
    function want(): void {
      observer.disconnect();
      resolve();
    }
    observer.observe(figure);
    setTimeout(want, UNSEEN_DELAY_MS - performance.now());
  });
}

/** Keeps the builder's colours for as long as the text is the builder's. */
function StandIn({ text, built }: { text: string; built: Element | null }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const plain = Object.assign(document.createElement("pre"), { className: "code" });
    const code = plain.appendChild(document.createElement("code"));
    for (const line of text.replace(/\n$/, "").split("\n")) {
      const span = code.appendChild(document.createElement("span"));
      Object.assign(span, { className: "line", textContent: `${line}\n` });
    }
    box.current?.replaceChildren(built?.querySelector("[open] pre")?.cloneNode(true) ?? plain);
  }, [text, built]);
  return <div class="cell-stand-in" ref={box} />;
}
