/** How a run is going, in words: a few for the eye, and more for a screen reader. */

import { STAGES } from "../../device/words.ts";
import { withoutKeys } from "../../keys/secrets.ts";
import type { Question } from "../../run/events.ts";
import { count } from "../../ui/words.ts";
import type { Execution } from "../execution.ts";
import { nameOf } from "../model/providers.ts";
import { printable } from "./transcript.ts";

const SPOKEN_CHARACTERS = 300;

export function statusOf({ outcome, waitingFor, prompts, pause, steps }: Execution): string {
  if (outcome?.state === "error") {
    return outcome.exitCode === undefined ? "Failed" : `Exited with code ${outcome.exitCode}`;
  }
  if (outcome) return outcome.state === "done" ? "Finished" : "Stopped";
  if (prompts.length) return "Waiting for you";
  if (pause) return `Paused at step ${pause.step}`;
  if (waitingFor?.type === "queued") return "Queued behind another cell";
  if (waitingFor) {
    const percent = Math.floor((100 * waitingFor.loaded) / (waitingFor.total || 1));
    return `Loading Python, ${Math.min(percent, 100)}%`;
  }
  const last = steps.list.at(-1);
  return last && !last.reply ? "Waiting for the model" : "Running";
}

export function questionText(question: Question): string {
  if (question.type === "download") return `${question.model.name} has to be downloaded first.`;
  if (question.type === "host" && question.redirect) {
    return `${question.host} redirects to a host that the browser cannot name in advance.`;
  }
  if (question.type === "host") return `The program wants to reach ${question.host}.`;
  const made = count(question.made, "model request");
  return `This run has sent ${made} to ${nameOf(question.provider)}.`;
}

/** Changes only at the moments that matter, since each change is read aloud. */
export function announcement(execution: Execution): string {
  const { outcome, prompts, waitingFor, countdown, problems, traceback, value } = execution;
  const [prompt] = prompts;
  if (prompt?.type === "input") return "The program is waiting for input.";
  if (prompt) return `Waiting for your decision. ${questionText(prompt.question)}`;
  if (execution.pause) {
    const why = execution.pause.difference ? "The program has diverged." : "Nothing is sent yet.";
    return `${statusOf(execution)}. ${why} Your choices are in the trace.`;
  }
  if (waitingFor) return waitingFor.type === "queued" ? "Queued." : "Loading Python.";
  if (execution.progress) return `${STAGES[execution.progress.stage]}.`;
  if (!outcome) return countdown ? `Waiting. ${countdown.message}` : "Running.";

  const printed = printable(execution.transcript.end.map((piece) => piece.text).join("")).trim();
  const failure =
    problems.at(-1)?.message ?? (traceback && `${traceback.name}: ${traceback.message}`);
  const spoken = (text: string) => withoutKeys(text).slice(0, SPOKEN_CHARACTERS);
  return [
    `${statusOf(execution)}.`,
    failure && spoken(failure),
    printed.length > SPOKEN_CHARACTERS && `Output ends: ${printed.slice(-SPOKEN_CHARACTERS)}`,
    printed && printed.length <= SPOKEN_CHARACTERS && `Output: ${printed}`,
    value !== undefined && `Value: ${spoken(value)}`,
  ]
    .filter(Boolean)
    .join(" ");
}
