/** The two ways to go on when the practice model has no rule: be the model, or use a real one. */

import { useState } from "preact/hooks";
import { RunOnDevice } from "../../device/RealModel.tsx";
import { isReady } from "../../keys/store.ts";
import { hadNoRule } from "../../trace/steps.ts";
import { lazy } from "../../ui/Lazy.tsx";
import { Action, Notice } from "../../ui/Notice.tsx";
import type { Controller } from "../controller.ts";
import type { Execution } from "../execution.ts";
import { inSentence } from "../model/providers.ts";

const ForkPanel = lazy(async () => (await import("../../debugger/ForkPanel.tsx")).ForkPanel);

export function NoRule({ cell, execution }: { cell: Controller; execution: Execution }) {
  const [writingAt, setWritingAt] = useState<number>();
  const step = execution.steps.list.findLast(hadNoRule);
  if (!step) return null;

  const { id } = step.request;
  const { provider } = cell;
  const actions = (
    <>
      {writingAt !== id && <Action onClick={() => setWritingAt(id)}>Be the model yourself</Action>}
      {provider !== "practice" && isReady(provider) ? (
        <Action onClick={() => cell.runAgain()}>Run again with {inSentence(provider)}</Action>
      ) : (
        <RunOnDevice cell={cell} />
      )}
    </>
  );
  return (
    <div class="cell-no-rule" data-testid="no-rule">
      <Notice actions={actions}>
        <strong>The practice model is scripted, and had no rule for step {id}.</strong> It does not
        guess.
      </Notice>
      {writingAt === id && <ForkPanel cell={cell} step={step} />}
    </div>
  );
}
