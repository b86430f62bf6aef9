/** The agent's loop, drawn from its model requests as they happen. */

import { useMemo } from "preact/hooks";
import type { Controller } from "../cell/controller.ts";
import type { Execution } from "../cell/execution.ts";
import { useFollow } from "../ui/hooks.ts";
import { count } from "../ui/words.ts";
import { Chart } from "./Chart.tsx";
import { figures } from "./figures.ts";
import { type StepProps, StepView } from "./StepView.tsx";
import type { Step } from "./steps.ts";

/** A short trace is read from its start. A longer one follows the run, and is laid out lazily. */
const SHORT = 12;

export function Trace({ cell, execution }: { cell: Controller; execution: Execution }) {
  const { steps, outcome, pause, debug, heldFrom = Infinity } = execution;
  const { list } = steps;
  const long = list.length > SHORT;
  const live = list.some((step) => step.request.provider !== "practice");
  const follow = useFollow(!outcome && !pause && (long || live || !!debug));
  const isHeld = (step: Step) => !step.reply && step.request.id >= heldFrom;
  const total = figures(list.filter((step) => !isHeld(step)));
  const show = (index: number) => {
    const box = follow.ref.current;
    const step = box?.querySelectorAll<HTMLElement>(".trace-step")[index];
    if (box && step) box.scrollTop = step.offsetTop;
  };

  return (
    <div class="trace" data-testid="trace">
      <div class="trace-head">
        <div>
          <span class="cell-label">Trace</span> <strong>{count(list.length, "step")}</strong>
          <p class="trace-figures">{total.join(" · ")}</p>
        </div>
        {list.length > 1 && <Chart steps={list} onPick={show} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <div class="trace-scroll" tabIndex={0} {...follow}>
        <ol class={long ? "trace-steps trace-long" : "trace-steps"} aria-label="Trace">
          {list.map((step, index) => (
            <Item
              key={index}
              cell={cell}
              steps={steps}
              step={step}
              previous={list[index - 1]}
              settled={outcome !== undefined}
              pause={pause?.step === step.request.id ? pause : undefined}
              held={isHeld(step)}
            />
          ))}
        </ol>
      </div>
    </div>
  );
}

/** Preact skips an element that it has seen before, so a long trace costs only its newest step. */
function Item(props: StepProps) {
  const { step, settled, pause, held } = props;
  return useMemo(() => <StepView {...props} />, [step, settled, pause, held]);
}
