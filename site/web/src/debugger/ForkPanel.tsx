/** Changes a past reply, and starts a run that goes on from it. */

import { useEffect, useRef } from "preact/hooks";
import type { Controller } from "../cell/controller.ts";
import { inSentence } from "../cell/model/providers.ts";
import { canBlock } from "../run/index.ts";
import { hadNoRule, type Step } from "../trace/steps.ts";
import { count } from "../ui/words.ts";
import { Composer } from "./Composer.tsx";
import type { Move } from "./plan.ts";

const SUBMITS = [
  { label: "Fork from here", stepping: false },
  ...(canBlock ? [{ label: "Fork and step", stepping: true }] : []),
];

export function ForkPanel({ cell, step }: { cell: Controller; step: Step }) {
  cell.watch();
  const panel = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    panel.current?.focus({ preventScroll: true });
    panel.current?.scrollIntoView({ block: "nearest" });
  }, []);

  const { id } = step.request;
  const provider = cell.standIn ?? cell.provider;
  // "I have no rule" is nothing to start from.
  const past = step.reply && hadNoRule(step) ? { ...step.reply, parts: [] } : step.reply;
  const fork = (move: Move, stepping: boolean) => {
    cell.focusBar();
    cell.fork(id, { move, stepping });
  };
  return (
    <fieldset
      ref={panel}
      class="debug"
      data-testid="fork"
      aria-label={`Change the reply of step ${id}`}
      tabIndex={-1}
    >
      <p>
        Change this reply. Your code starts again
        {id > 1 && `, with ${count(id - 1, "earlier step")} replayed for free`}. After your reply,{" "}
        {inSentence(provider)} answers.
      </p>
      <Composer request={step.request} past={past} submits={() => SUBMITS} onMove={fork} />
    </fieldset>
  );
}
