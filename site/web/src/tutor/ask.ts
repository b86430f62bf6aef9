/** Puts one question to `runner/tasks/tutor.py`, and fills in its turn as the answer arrives. */

import type { Progress } from "../engine/protocol.ts";
import type { Problem, Run, RunEvent } from "../run/events.ts";
import { perform } from "../run/index.ts";
import { fits, type Shape } from "../run/untrusted.ts";
import { figures } from "../trace/figures.ts";
import { Steps } from "../trace/steps.ts";
import { loadMaterial, type Passage } from "./material.ts";

export interface Turn {
  question: string;
  /** With `practice` no model is asked, and the answer is `passages`. */
  provider: string;
  model: string;
  state: "running" | "done" | "stopped" | "error";
  answer: string;
  /** What the tutor looked for in the course. */
  searches: string[];
  /** What those searches gave. */
  found?: Passage[];
  passages?: Passage[];
  problem?: Pick<Problem, "message" | "next" | "detail">;
  /** Time, tokens and dollars. Absent if no request was made. */
  cost?: string;
  /** All that the requests held, read from the requests themselves. */
  sent?: string;
  loading?: boolean;
  countdown?: { until: number; message: string };
  /** Advice about a server that sends nothing. */
  silence?: string;
  progress?: Progress;
}

interface Context {
  workspace: string;
  earlier: { question: string; answer: string }[];
}

/** Far more than any answer. A server that never stops must not freeze the page. */
const LONGEST_ANSWER = 40_000;
const PASSAGE: Shape = {
  lesson: "string",
  heading: "string",
  address: "string",
  text: "string",
  matched: ["string"],
};

/** Returns the function that stops it. */
export function ask(turn: Turn, context: Context, onChange: () => void): () => void {
  const steps = new Steps();
  let run: Run | undefined;
  /** The agent's own account, for a failure that the runner has no problem for. */
  let failure: string | undefined;

  function report(data: unknown): void {
    const said = data as Record<"text" | "search" | "failure", string> &
      Record<"passages" | "found", Passage[]>;
    if (fits(data, { text: "string" })) turn.answer += said.text;
    else if (fits(data, { failure: "string" })) failure = said.failure;
    else if (fits(data, { passages: [PASSAGE] })) turn.passages = said.passages;
    else if (fits(data, { search: "string", found: [PASSAGE] })) {
      turn.found = [...(turn.found ?? []), ...said.found];
      turn.searches.push(said.search);
      turn.answer &&= `${turn.answer}\n\n`;
    }
    turn.countdown = undefined;
    if (turn.answer.length > LONGEST_ANSWER) {
      turn.answer = turn.answer.slice(0, LONGEST_ANSWER);
      failure = "The answer went on too long, so it was stopped. Ask for a shorter one.";
      run?.stop();
    }
    onChange();
  }

  function event(event: RunEvent): void {
    turn.loading = event.type === "loading";
    if (event.type === "request") steps.addRequest(event);
    else if (event.type === "reply") steps.addReply(event);
    else if (event.type === "problem") turn.problem = event;
    else if (event.type === "silence") turn.silence = event.advice;
    else if (event.type === "device") turn.progress = event.progress;
    else if (event.type === "traceback") {
      failure = `The tutor failed with ${event.name}: ${event.message}`;
    } else if (event.type === "countdown") {
      turn.countdown = { until: Date.now() + event.seconds * 1000, message: event.message };
    }
    onChange();
  }

  function end(state: Turn["state"]): void {
    if (turn.state !== "running") return;
    turn.state = failure ? "error" : state;
    if (turn.state !== "error") turn.problem = undefined;
    else turn.problem ??= { message: failure ?? "The tutor stopped unexpectedly.", next: "" };
    Object.assign(turn, accountOf(steps), { countdown: undefined, loading: false });
    onChange();
  }

  loadMaterial().then(
    (material) => {
      if (turn.state !== "running") return;
      const data = { ...material, ...context, question: turn.question };
      // The import tells the runtime to start from the snapshot that has this provider's SDK.
      const files = { "tutor.py": "import py_agent" };
      run = perform({ kind: "tutor", provider: turn.provider, files, data }, { report, event });
      run.finished.then(({ state }) => end(state));
    },
    () => {
      failure = "The lesson's text could not be loaded. Check your connection and try again.";
      end("error");
    },
  );
  return () => (run ? run.stop() : end("stopped"));
}

function accountOf({ list }: Steps): Pick<Turn, "cost" | "sent"> {
  if (!list[0]) return {};
  const uncounted = list.some(({ reply }) => !reply) ? ["cost of the stopped request unknown"] : [];
  const tools = list[0].request.tools.map((tool) => `[tool]\n${tool.name}: ${tool.description}`);
  const parts = list.flatMap(({ request }) => request.added);
  const said = parts.map(({ kind, text }) => `[${kind.replace("_", " ")}]\n${text}`);
  return {
    cost: [...figures(list), ...uncounted].join(" · "),
    sent: [...tools, ...said].join("\n\n"),
  };
}
