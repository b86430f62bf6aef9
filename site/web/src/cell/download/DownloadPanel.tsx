/** Takes a cell's program home, as a zip project or a notebook. `runner/tasks/download` makes it. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Run } from "../../run/events.ts";
import { perform } from "../../run/index.ts";
import { fits } from "../../run/untrusted.ts";
import { site } from "../../site.ts";
import { Tool } from "../../ui/Tool.tsx";
import { KeyRemover } from "../../work/real-keys.ts";
import { saveFile } from "../../work/save-file.ts";
import type { Controller } from "../controller.ts";
import { jobOf } from "../program.ts";
import { RemovedKeys } from "../RemovedKeys.tsx";

type Extension = "zip" | "ipynb";

const NEXT = {
  zip: (
    <>
      Unzip it, and run <code>python start.py</code> in its folder.
    </>
  ),
  ipynb: "Open it in Jupyter, VS Code or Colab, and run its cells.",
};

type Status =
  | { state: "making" }
  | { state: "failed"; message: string }
  | { state: "saved"; name: string; extension: Extension; removed: string[] };

export function DownloadPanel({ cell, onClose }: { cell: Controller; onClose(): void }) {
  const [status, setStatus] = useState<Status>();
  const first = useRef<HTMLButtonElement>(null);
  const making = useRef<Run | undefined>(undefined);
  useLayoutEffect(() => {
    first.current?.focus();
    return () => making.current?.stop();
  }, []);

  const busy = status?.state === "making";
  const download = (extension: Extension) => {
    if (busy) return;
    setStatus({ state: "making" });
    making.current = make(cell, extension, setStatus);
  };
  const close = () => {
    cell.figure.querySelector<HTMLElement>("[aria-label=Download]")?.focus();
    onClose();
  };

  return (
    <div class="cell-share cell-download">
      <div class="cell-actions">
        <button
          ref={first}
          type="button"
          class="button primary"
          aria-disabled={busy}
          onClick={() => download("zip")}
        >
          Project (.zip)
        </button>
        <button type="button" class="button" aria-disabled={busy} onClick={() => download("ipynb")}>
          Notebook (.ipynb)
        </button>
      </div>
      <Tool icon="close" label="Close" onClick={close} />
      <div role="status">
        {!status && <p>Either runs on your own computer, with Python 3.14 or later and no key.</p>}
        {busy && <p>Packing the program…</p>}
        {status?.state === "failed" && <p class="cell-share-cleaned">{status.message}</p>}
        {status?.state === "saved" && <Saved {...status} />}
      </div>
    </div>
  );
}

function Saved({ name, extension, removed }: Extract<Status, { state: "saved" }>) {
  return (
    <>
      <p>
        Downloaded as <code>{name}</code>. {NEXT[extension]}
      </p>
      <RemovedKeys removed={removed} from="download" />
    </>
  );
}

function make(cell: Controller, extension: Extension, tell: (status: Status) => void): Run {
  const { title, entry, uploads = {} } = cell.program;
  const remover = new KeyRemover();
  const task = {
    ...jobOf(entry, remover.files(cell.draft.files), cell.provider),
    kind: "download",
    uploads: Object.fromEntries(
      Object.entries(uploads).map(([name, content]) => [name, remover.data(name, content)]),
    ),
    data: {
      extension,
      title: remover.text({ name: "The title", text: title }),
      extras: site.runtime.extras,
    },
  };
  return perform(task, {
    report(data) {
      if (!fits(data, { name: "string", content: "string" })) return;
      const { name, content } = data as { name: string; content: string };
      saveFile(name, bytesOf(content));
      tell({ state: "saved", name, extension, removed: remover.removed });
    },
    event(event) {
      if (event.type !== "problem" && event.type !== "traceback") return;
      const why = event.type === "problem" ? `${event.message} ${event.next}` : event.message;
      tell({ state: "failed", message: `The download could not be made. ${why}` });
    },
  });
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}
