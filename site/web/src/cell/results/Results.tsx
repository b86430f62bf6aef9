/** Everything below the bar: how the run is going, what it printed and how it ended. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { RealModel } from "../../device/RealModel.tsx";
import { Working } from "../../device/Working.tsx";
import { canBlock } from "../../run/index.ts";
import { sourcesOf } from "../../trace/labels.ts";
import { useId } from "../../ui/hooks.ts";
import { Notice } from "../../ui/Notice.tsx";
import type { Controller } from "../controller.ts";
import type { Execution } from "../execution.ts";
import { readProgram } from "../model/source.ts";
import { Failure } from "./Failure.tsx";
import { NoRule } from "./NoRule.tsx";
import { Printed } from "./Printed.tsx";
import { Countdown, QuestionNotice } from "./Questions.tsx";
import { announcement, statusOf } from "./status.ts";

export function Results({ cell }: { cell: Controller }) {
  const { execution } = cell;
  const { recorded } = cell.program;
  return (
    <>
      {!canBlock && readProgram(cell.draft.files).readsInput && <Answers cell={cell} />}
      {!execution && recorded && (
        <details class="cell-recorded">
          <summary>Recorded output of a scripted practice run</summary>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
          <pre tabIndex={0}>{recorded}</pre>
        </details>
      )}
      {execution && <Status key={execution.id} execution={execution} />}
      <div class="cell-output" data-testid="output">
        {execution && <Output key={execution.id} cell={cell} execution={execution} />}
      </div>
      {execution && <NoRule key={`no rule ${execution.id}`} cell={cell} execution={execution} />}
      {execution && <RealModel cell={cell} execution={execution} />}
      <div class="visually-hidden" role="status">
        {execution && announcement(execution)}
      </div>
    </>
  );
}

function Status({ execution }: { execution: Execution }) {
  const row = useRef<HTMLDivElement>(null);
  // The bar stays in sight while a long program scrolls by, but what follows it may not be.
  useLayoutEffect(() => row.current?.scrollIntoView({ block: "nearest" }), []);

  const { waitingFor, steps, debug } = execution;
  // Under the debugger, who answers a request is not known until someone has.
  const sources = sourcesOf(debug ? steps.list.filter((step) => step.reply) : steps.list);
  return (
    <div class="cell-status" ref={row}>
      <span class="cell-label">Output</span>
      {sources.map((source) => (
        <span key={source} class="cell-tag">
          {source}
        </span>
      ))}
      <span class="cell-status-text">{statusOf(execution)}</span>
      {waitingFor?.type === "loading" && (
        <progress aria-label="Loading Python" value={waitingFor.loaded} max={waitingFor.total} />
      )}
    </div>
  );
}

function Output({ cell, execution }: { cell: Controller; execution: Execution }) {
  const { value, countdown, silence, progress, prompts } = execution;
  const [prompt] = prompts;
  return (
    <>
      <Printed execution={execution} />
      {value !== undefined && (
        <div class="cell-value" data-testid="value">
          <span class="cell-label">Value</span>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
          <pre tabIndex={0}>{value}</pre>
        </div>
      )}
      {progress && <Working progress={progress} />}
      {countdown && <Countdown key={countdown.until} {...countdown} />}
      {silence && (
        <Notice tone="warning" alert>
          {silence} Keep waiting, or press Stop.
        </Notice>
      )}
      {prompt?.type === "question" && <QuestionNotice prompt={prompt} />}
      <Failure cell={cell} execution={execution} />
    </>
  );
}

function Answers({ cell }: { cell: Controller }) {
  const id = useId();
  return (
    <div class="cell-answers">
      <label for={id}>
        Answers for <code>input()</code>, one on each line
      </label>
      <textarea
        id={id}
        rows={2}
        aria-describedby={`${id}-why`}
        value={cell.answers}
        onInput={(event) => {
          cell.answers = event.currentTarget.value;
        }}
      />
      <p id={`${id}-why`}>This browser cannot pause Python to ask, so type them before you run.</p>
    </div>
  );
}
