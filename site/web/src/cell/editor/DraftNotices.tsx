import { useContext } from "preact/hooks";
import { InPlayground } from "../../playground/playground.ts";
import { Action, Notice } from "../../ui/Notice.tsx";
import { copyFailure } from "../../work/copies.ts";
import { openWorkDialog } from "../../work/mount.ts";
import { saveAgain } from "../../work/unsaved.ts";
import type { Controller } from "../controller.ts";
import { ConflictNotice } from "./ConflictNotice.tsx";

/** What the learner should know about their edits. */
export function DraftNotices({ cell }: { cell: Controller }) {
  const { change, draft } = cell;
  const { outdated } = draft;
  const playground = useContext(InPlayground);
  const failure = draft.failure ?? playground?.failure ?? (change && copyFailure());
  const retry = async () => {
    await saveAgain();
    cell.changed();
  };
  return (
    <>
      {failure?.reason === "conflict" && <ConflictNotice cell={cell} message={failure.message} />}
      {failure && failure.reason !== "conflict" && (
        <Notice
          tone="danger"
          alert
          actions={
            failure.reason !== "newer" && (
              <>
                <Action onClick={retry}>Save again</Action>
                <Action onClick={openWorkDialog}>Export my work</Action>
              </>
            )
          }
        >
          {failure.message} What you type stays in the editor, so export it before you leave.
        </Notice>
      )}
      {outdated.length > 0 && (
        <Notice
          tone="warning"
          actions={
            <>
              <Action onClick={() => cell.reset()}>Use the new original</Action>
              <Action onClick={() => draft.keep()}>Keep my version</Action>
            </>
          }
        >
          The original of <code>{outdated.join(", ")}</code> has changed since you edited it.
        </Notice>
      )}
      {change && (
        <Notice
          alert
          actions={
            change.undo && (
              <>
                <Action onClick={change.undo}>Undo</Action>
                <Action onClick={() => change.dismiss?.()}>Dismiss</Action>
              </>
            )
          }
        >
          {change.message}
        </Notice>
      )}
    </>
  );
}
