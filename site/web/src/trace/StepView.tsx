/** One turn of the loop: what the code sent, what the model decided, and what the tools gave. */

import { useState } from "preact/hooks";
import type { Controller } from "../cell/controller.ts";
import type { Paused } from "../cell/execution.ts";
import type { ModelReply, Part } from "../run/events.ts";
import { Icon } from "../ui/Icon.tsx";
import { lazy } from "../ui/Lazy.tsx";
import { count } from "../ui/words.ts";
import { Excerpt } from "./Excerpt.tsx";
import { Exchange } from "./Exchange.tsx";
import { figures } from "./figures.ts";
import { asArguments } from "./json.ts";
import { modelOf, tagsOf } from "./labels.ts";
import { Rule } from "./Rule.tsx";
import { Sent } from "./Sent.tsx";
import { has, isCall, type Step, type Steps, wasSent } from "./steps.ts";

const PausePanel = lazy(async () => (await import("../debugger/PausePanel.tsx")).PausePanel);
const ForkPanel = lazy(async () => (await import("../debugger/ForkPanel.tsx")).ForkPanel);
const InsideView = lazy(async () => (await import("../device/InsideView.tsx")).InsideView);

export interface StepProps {
  cell: Controller;
  steps: Steps;
  step: Step;
  previous?: Step;
  /** Whether the run has ended, so that what is still missing will never come. */
  settled: boolean;
  pause?: Paused;
  /** Whether a pause, its own or an earlier step's, keeps it from being sent. */
  held: boolean;
}

export function StepView({ cell, steps, step, previous, settled, pause, held }: StepProps) {
  const { request, reply } = step;
  const [forking, setForking] = useState(false);
  const [showsInside, setInside] = useState(false);
  const model = modelOf(step);
  let waiting = held ? "Waiting for its turn" : "Waiting for the model";
  if (settled) waiting = `The run ended before ${held ? "it was sent" : "a reply came"}`;
  let verb = held || !wasSent(step) ? "prepared" : "sent";
  if (held && !settled) verb = "is about to send";
  return (
    <li class="trace-step" data-testid="trace-call" data-outcome={outcomeOf(reply)}>
      <div class="trace-step-head">
        <strong>Step {request.id}</strong>{" "}
        {model && (
          <span class="trace-model" title={model}>
            {model}
          </span>
        )}{" "}
        {tagsOf(step).map((tag) => (
          <span class="cell-tag" data-tag={tag}>
            {tag}
          </span>
        ))}
        {reply && (
          <button
            type="button"
            class="button quiet trace-fork"
            title="Change this reply, and go on from there"
            aria-label={`Fork at step ${request.id}`}
            aria-expanded={forking}
            onClick={() => setForking(!forking)}
          >
            <Icon name="fork" />
            Fork
          </button>
        )}
      </div>
      <Sent step={step} previous={previous} verb={verb} />
      {reply && <Decision step={step} reply={reply} settled={settled} />}
      {reply?.source && <Rule cell={cell} steps={steps} source={reply.source} />}
      {!reply && !pause && (
        <p class="trace-who trace-pending" data-waiting={!(settled || held) || undefined}>
          {waiting}
        </p>
      )}
      {reply?.inside && (
        <details class="trace-exchange" onToggle={(event) => setInside(event.currentTarget.open)}>
          <summary>
            <span class="trace-toggle">Inside the model</span>
          </summary>
          {showsInside && <InsideView inside={reply.inside} clean={(text) => steps.clean(text)} />}
        </details>
      )}
      <Exchange steps={steps} step={step} figures={figures([step]).join(" · ")} />
      {pause && (
        <>
          <p class="trace-who trace-reply">Paused</p>
          <PausePanel cell={cell} steps={steps} step={step} pause={pause} />
        </>
      )}
      {forking && <ForkPanel cell={cell} step={step} />}
    </li>
  );
}

function outcomeOf(reply?: ModelReply): "pending" | "failed" | "tools" | "answer" {
  if (!reply) return "pending";
  if (reply.error !== undefined) return "failed";
  return reply.parts.some(isCall) ? "tools" : "answer";
}

function Decision({ step, reply, settled }: { step: Step; reply: ModelReply; settled: boolean }) {
  const outcome = outcomeOf(reply);
  const calls = reply.parts.filter(isCall).length;
  const who = has(step, "written") ? "You" : "The model";
  let heading = reply.parts.length ? `${who} answered` : "The model's reply was empty";
  if (calls) heading = `${who} asked for ${calls === 1 ? "a tool" : count(calls, "tool call")}`;
  if (outcome === "failed") heading = reply.status ? "The model did not finish" : "No reply came";
  if (reply.status >= 400) heading = `The request failed with HTTP ${reply.status}`;

  return (
    <>
      <p class="trace-who trace-reply">{heading}</p>
      {has(step, "stale") && (
        <p class="trace-error warning">Replayed although the request had changed.</p>
      )}
      {reply.error && <Excerpt class="trace-error" text={reply.error} />}
      {reply.parts.map((part) => {
        if (isCall(part)) {
          return <ToolCall call={part} result={step.results.get(part)} settled={settled} />;
        }
        if (part.kind === "thought") return <Excerpt class="trace-thought" text={part.text} />;
        const isAnswer = outcome === "answer";
        return <Excerpt class={isAnswer ? "trace-answer" : "trace-aside"} text={part.text} />;
      })}
    </>
  );
}

function ToolCall({ call, result, settled }: { call: Part; result?: Part; settled: boolean }) {
  // The runner makes these up, to pair ReAct's calls with their results.
  const id = call.id?.startsWith("react ") ? undefined : call.id;
  const missing = settled ? "No result was sent back" : "Your code's turn";
  return (
    <div class="trace-tool">
      <Excerpt class="trace-call" lead={call.name} text={`(${asArguments(call.text)})`} />
      <div class="trace-result">
        <p>
          {result ? "Your code returned" : missing}
          {id && <code title="The call's id">{id}</code>}
        </p>
        {result && <Excerpt text={result.text} />}
      </div>
    </div>
  );
}
