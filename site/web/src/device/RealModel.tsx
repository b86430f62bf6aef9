/** The lines under a run's output that lead to the device model, and say that it answered. */

import type { Controller } from "../cell/controller.ts";
import type { Execution } from "../cell/execution.ts";
import { chooseProvider, chosenProvider, modelOf } from "../keys/store.ts";
import { hadNoRule, isScripted, wasSent } from "../trace/steps.ts";
import { Action, Notice } from "../ui/Notice.tsx";

export const TOO_SMALL = "This example needs a stronger model than the smallest device model.";

export function RunOnDevice({ cell }: { cell: Controller }) {
  return <Action onClick={() => cell.runAgain("device")}>Run on a real model</Action>;
}

export function RealModel({ cell, execution }: { cell: Controller; execution: Execution }) {
  const steps = execution.steps.list;
  const answered = steps.filter(
    (step) => wasSent(step) && step.request.provider === "device" && step.reply?.status === 200,
  );
  if (answered.length) {
    const models = new Set(answered.map(({ reply }) => reply?.inside?.model ?? modelOf("device")));
    const named = answered.map(({ request }) => request.model).find((id) => !models.has(id));
    const keep = chosenProvider() === "practice" && (
      <Action onClick={() => chooseProvider("device")}>Use it for every run</Action>
    );
    return (
      <div data-testid="device-note">
        <Notice actions={keep}>
          {[...models].join(" and ")} answered on your device
          {named && (
            <>
              , in place of <code>{named}</code>
            </>
          )}
          . It is a very small model, and it makes mistakes.
        </Notice>
      </div>
    );
  }
  if (cell.standIn === "device" && execution.state === "stopped") {
    return (
      <div class="device-offer">
        <span>Whatever was downloaded is kept.</span>
        <RunOnDevice cell={cell} />
      </div>
    );
  }
  // Where the practice model had no rule, the notice about that has the same button.
  if (cell.busy || !steps.some(isScripted) || steps.some(hadNoRule)) return null;
  return (
    <div class="device-offer" data-testid="device-offer">
      <span>Those replies were scripted. {cell.program.needsStrongerModel && TOO_SMALL}</span>
      <RunOnDevice cell={cell} />
    </div>
  );
}
