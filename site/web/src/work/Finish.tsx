/** "Finish on this computer": offers an export, then erases the learner's keys and work. */

import { useState } from "preact/hooks";
import { Icon } from "../cell/Icon.tsx";
import { eraseSettings } from "../keys/store.ts";
import { tally } from "./describe.ts";
import { exportWork, noteOf } from "./exporting.ts";
import { announceFinish, leave } from "./finished.ts";
import { allItems, eraseItems } from "./items.ts";
import { closeSheet, Sheet, showSheet } from "./Sheet.tsx";
import { type Note, Status } from "./Status.tsx";
import { eraseUploads } from "./uploads.ts";

export function showFinish(): void {
  closeSheet();
  showSheet(<Finish />);
}

function Finish() {
  const [note, setNote] = useState<Note>();
  const [isExported, setExported] = useState(false);
  const held = tally(allItems());

  async function exportFirst(): Promise<void> {
    setNote(await exportWork());
    setExported(true);
  }

  async function erase(): Promise<void> {
    eraseSettings();
    eraseItems();
    announceFinish();
    await eraseUploads();
    leave();
  }

  function eraseFailed(error: Error): void {
    const next = "Close this site's other tabs, and clear its data in the browser's settings.";
    setNote({ tone: "danger", text: `Not everything was erased: ${error.message} ${next}` });
  }

  return (
    <Sheet title="Finish on this computer">
      <p>
        This erases your keys, and your work on this course, from this browser and all its tabs. It
        cannot be undone.
      </p>
      <ul class="work-tally" aria-label="Saved in this browser">
        {(held.length ? held : ["No edits or progress"]).map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
      <div class="work-ways">
        <div>
          <button
            type="button"
            class="button primary"
            onClick={() => exportFirst().catch((error) => setNote(noteOf(error)))}
          >
            <Icon name="download" />
            Export
          </button>
          <p>First take your work with you. Import the file next time, on any computer.</p>
        </div>
        <div>
          <button type="button" class="button erase" onClick={() => erase().catch(eraseFailed)}>
            {isExported || !held.length ? "Erase keys and work" : "Erase without exporting"}
          </button>
          <p>{isExported ? "Check that you have the file, then erase." : "Then erase it here."}</p>
        </div>
      </div>
      <Status note={note} />
    </Sheet>
  );
}
