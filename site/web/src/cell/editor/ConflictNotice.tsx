import { batch } from "@preact/signals-core";
import { useState } from "preact/hooks";
import type { WriteFailure } from "../../storage.ts";
import { Action, Notice } from "../../ui/Notice.tsx";
import { openWorkDialog } from "../../work/mount.ts";
import { type Side, settle } from "../conflict.ts";
import type { Controller } from "../controller.ts";

/** Asks which of two tabs' versions the cell should have. */
export function ConflictNotice({ cell, message }: { cell: Controller; message: string }) {
  const [failure, setFailure] = useState<WriteFailure | null>(null);
  // As one change, or the playground could take a project that is between two writes for deleted.
  const choose = (side: Side) => setFailure(batch(() => settle(cell, side)));
  const actions = (
    <>
      <Action onClick={() => choose("this tab")}>Use this tab's version</Action>
      <Action onClick={() => choose("the other tab")}>Use the other tab's version</Action>
      {failure && <Action onClick={openWorkDialog}>Export my work</Action>}
    </>
  );
  return (
    <Notice tone="danger" alert actions={actions}>
      {message} Choose one, and the other is kept under Your work. {failure?.message}
    </Notice>
  );
}
