/** "Finish on this computer": offers an export, then erases the learner's keys and work. */

import { useLayoutEffect, useState } from "preact/hooks";
import { eraseSettings } from "../keys/store.ts";
import { Icon } from "../ui/Icon.tsx";
import { tally } from "./describe.ts";
import { exportWork, noteOf } from "./exporting.ts";
import { announceFinish, leave } from "./finished.ts";
import { allItems, eraseItems } from "./items.ts";
import { fingerprintOf } from "./merge.ts";
import { closeSheet, Sheet, showSheet } from "./Sheet.tsx";
import { type Note, Status } from "./Status.tsx";
import { Tally } from "./Tally.tsx";
import { askOtherTabs } from "./unsaved.ts";
import { eraseUploads } from "./uploads.ts";

export function showFinish(): void {
  closeSheet();
  showSheet(<Finish />);
}

/** Which lesson was open last is not work. */
function currentWork(): string {
  return fingerprintOf(new Map([...allItems()].filter(([key]) => !key.startsWith("visited:"))));
}

function Finish() {
  const [note, setNote] = useState<Note>();
  const [exported, setExported] = useState<{ work: string; isWhole: boolean }>();
  const [isUnsavedElsewhere, setUnsavedElsewhere] = useState(false);
  useLayoutEffect(() => askOtherTabs(() => setUnsavedElsewhere(true)), []);
  const held = tally(allItems());
  const risk = riskOfErasing();
  const label = exported || !held.length ? "Erase keys and work" : "Erase without exporting";

  /** What only this browser has, if anything. */
  function riskOfErasing(): string | undefined {
    if (isUnsavedElsewhere) return "Another tab has work that it could not save. Export there too.";
    if (!exported) return undefined;
    if (exported.work !== currentWork())
      return "Your work has changed since the export. Export again.";
    return exported.isWhole ? undefined : "The export lacks some of your work, as listed below.";
  }

  async function exportFirst(): Promise<void> {
    const work = currentWork();
    const { note, isWhole } = await exportWork();
    setNote(note);
    setExported({ work, isWhole });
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
      <Tally none="No edits or progress" />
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
            {risk ? "Erase anyway" : label}
          </button>
          {risk ? (
            <p class="work-risk" role="alert">
              {risk}
            </p>
          ) : (
            <p>{exported ? "Check that you have the file, then erase." : "Then erase it here."}</p>
          )}
        </div>
      </div>
      <Status note={note} />
    </Sheet>
  );
}
