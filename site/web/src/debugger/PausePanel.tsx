/** A request that has not been sent, and all that the learner can do about it. */

import { useEffect, useRef } from "preact/hooks";
import type { Controller } from "../cell/controller.ts";
import type { Paused } from "../cell/execution.ts";
import { inSentence } from "../cell/model/providers.ts";
import { standsIn } from "../keys/store.ts";
import type { Step, Steps } from "../trace/steps.ts";
import { Composer } from "./Composer.tsx";
import { Divergence } from "./Divergence.tsx";
import type { Move } from "./plan.ts";

interface PauseProps {
  cell: Controller;
  steps: Steps;
  step: Step;
  pause: Paused;
}

export function PausePanel({ cell, steps, step, pause }: PauseProps) {
  const panel = useRef<HTMLFieldSetElement>(null);
  const { difference } = pause;
  useEffect(() => {
    const box = panel.current;
    const trace = box?.closest(".trace-scroll");
    // A divergence was not asked for, so a key meant for something else must not answer it.
    const target = difference ? box : box?.querySelector("button");
    const { activeElement: focused, body } = document;
    const inBar = focused?.matches(".cell-bar") && focused.closest(".cell")?.contains(box);
    if (focused === body || focused === trace || inBar) target?.focus({ preventScroll: true });
    box?.scrollIntoView({ block: "nearest" });
  }, []);

  const decide = (move: Move, stepping: boolean) => {
    panel.current?.closest<HTMLElement>(".trace-scroll")?.focus({ preventScroll: true });
    pause.decide({ move, stepping });
  };
  const button = (label: string, type: "send" | "replay", stepping: boolean, primary = false) => (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      onClick={() => decide({ type }, stepping)}
    >
      {label}
    </button>
  );
  const atFork = difference?.step === cell.execution?.debug?.plan.fork?.step;
  const keep = atFork ? "Use my change anyway" : "Replay anyway";
  const { provider } = step.request;
  const model = inSentence(provider);

  return (
    <fieldset
      ref={panel}
      class={difference ? "debug warning" : "debug"}
      data-testid="pause"
      aria-label={`Paused at step ${step.request.id}`}
      tabIndex={-1}
    >
      {difference ? (
        <>
          <Divergence difference={steps.clean(difference)} />
          <p>
            Nothing has been sent. A new reply ends the fork, without your change.
            {!standsIn(provider) && ` Asking ${model} may cost money.`}
          </p>
          <div class="cell-actions">
            {(difference.replayable || atFork) && button(keep, "replay", pause.stepping)}
            {button(`Ask ${model}`, "send", pause.stepping)}
          </div>
        </>
      ) : (
        <>
          <p>Send this to {model}, or answer in its place.</p>
          <div class="cell-actions">
            {button("Next step", "send", true, true)}
            {button("Continue to the end", "send", false)}
          </div>
        </>
      )}
      <Composer
        request={step.request}
        submits={(mode) => [{ label: mode === "write" ? "Reply" : "Inject", stepping: true }]}
        onMove={decide}
      />
    </fieldset>
  );
}
