/** Export and import. */

import { useRef, useState } from "preact/hooks";
import { isSharedComputer, setSharedComputer } from "../keys/store.ts";
import { site } from "../site.ts";
import { Icon } from "../ui/Icon.tsx";
import { type Backup, readBackup } from "./backup.ts";
import { dateOf, tally } from "./describe.ts";
import { exportWork, noteOf } from "./exporting.ts";
import { showFinish } from "./Finish.tsx";
import { LooseCode } from "./LooseCode.tsx";
import { lastImport } from "./last-import.ts";
import { differences, type Piece, take } from "./merge.ts";
import { PickFiles } from "./PickFiles.tsx";
import { Review } from "./Review.tsx";
import { Sheet, showSheet } from "./Sheet.tsx";
import { type Note, Status } from "./Status.tsx";
import { Tally } from "./Tally.tsx";
import { undoImport } from "./undo-import.ts";

export function showWork(): void {
  showSheet(<WorkDialog />);
}

function WorkDialog() {
  const [note, setNote] = useState<Note>();
  const [review, setReview] = useState<{ backup: Backup; pieces: Piece[]; key: number }>();
  const say = (tone: Note["tone"], text: string) => setNote({ tone, text });
  const fail = (error: Error) => setNote(noteOf(error));
  const imported = lastImport();
  const isBusy = useRef(false);

  /** A press while the last one is still at work would do the same thing twice. */
  async function once(action: () => Promise<void>): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    await action().catch(fail);
    isBusy.current = false;
  }

  function endReview(): void {
    setReview(undefined);
    document.querySelector<HTMLElement>(".sheet-body")?.focus();
  }

  async function exportAll(): Promise<void> {
    say("info", "Gathering your work…");
    setNote((await exportWork()).note);
  }

  async function undo(): Promise<void> {
    const result = await undoImport();
    if ("message" in result) return say("danger", `${result.message} Nothing was changed.`);
    endReview();
    const kept = tally(result).join(", ");
    const except =
      `, apart from what you have changed since: ${kept}. ` +
      "Any earlier code of those is listed below, or under Projects.";
    say("success", `The import was undone${kept ? except : "."}`);
  }

  async function open(file: File): Promise<void> {
    setReview(undefined);
    say("info", `Reading ${file.name}…`);
    const backup = await readBackup(file);
    const pieces = differences(backup);
    if (!pieces.length) return say("success", "This browser already has all that is in the file.");
    setNote(undefined);
    if (pieces.some((piece) => piece.mine.size)) setReview({ backup, pieces, key: Date.now() });
    else await bringIn(backup, pieces);
  }

  async function bringIn(backup: Backup, pieces: Piece[]): Promise<void> {
    const failure = await take(backup, pieces);
    if (failure === "stale") {
      setReview({ backup, pieces: differences(backup), key: Date.now() });
      return say(
        "warning",
        "Your work changed in another tab, so nothing was imported. Look again.",
      );
    }
    if (failure) return say("danger", `${failure.message} Nothing was changed.`);
    const taken = tally(new Map(pieces.flatMap((piece) => [...piece.theirs])));
    endReview();
    const what = taken.join(", ") || "your progress";
    say("success", pieces.length ? `Imported ${what}.` : "Your work stays as it was.");
  }

  return (
    <Sheet title="Your work">
      <p>
        Your edits, projects and progress are saved in this browser alone. Export them to keep a
        copy, or to carry on somewhere else.
      </p>
      <Tally none="Nothing saved yet" />
      <div class="work-ways">
        <div>
          <button type="button" class="button primary" onClick={() => once(exportAll)}>
            <Icon name="download" />
            Export
          </button>
          <p>One file with all of it, data files too. API keys are left out.</p>
        </div>
        <div>
          <PickFiles onPick={([file]) => file && once(() => open(file))}>
            <Icon name="upload" />
            Import
          </PickFiles>
          <p>Adds what is new, and asks before it replaces anything.</p>
        </div>
      </div>
      <Status note={note} />
      {review && (
        <Review
          key={review.key}
          pieces={review.pieces}
          onCancel={endReview}
          onConfirm={(pieces) => once(() => bringIn(review.backup, pieces))}
        />
      )}
      {imported && !review && (
        <p class="work-undo">
          <span>Last import: {dateOf(imported.at)}</span>
          <button type="button" class="button" onClick={() => once(undo)}>
            Undo the import
          </button>
        </p>
      )}
      <LooseCode say={setNote} />
      <SharedComputer />
    </Sheet>
  );
}

function SharedComputer() {
  return (
    <div class="work-finish">
      <label>
        <input
          type="checkbox"
          checked={isSharedComputer()}
          disabled={site.sharedComputers}
          onChange={(event) => setSharedComputer(event.currentTarget.checked)}
        />
        This is a shared computer: keep keys in the tab only
      </label>
      <button type="button" class="button" onClick={showFinish}>
        Finish on this computer
      </button>
    </div>
  );
}
