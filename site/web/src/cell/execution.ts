/** One run of a cell's program, as the page sees it. */

import type { Decision, Plan } from "../debugger/plan.ts";
import { Typing } from "../debugger/typing.ts";
import type { Progress } from "../engine/protocol.ts";
import { secretsIn } from "../keys/secrets.ts";
import type { Job, Outcome, Pause, Problem, Question, RunEvent, Traceback } from "../run/events.ts";
import { run } from "../run/index.ts";
import { Steps } from "../trace/steps.ts";
import { throttled } from "../ui/throttled.ts";
import { Transcript } from "./results/transcript.ts";

export type Prompt =
  | { type: "input"; suggestion?: string; answer(line: string | null): void }
  | { type: "question"; question: Question; answer(yes: boolean): void };

export interface Paused extends Pause {
  /** Whether the run was stepping, or paused only because it diverged. */
  stepping: boolean;
  decide(decision: Decision): void;
}

export interface Debug {
  plan: Plan;
  /** The run that this one is a fork of. */
  parent?: Execution;
}

const MAX_PROBLEMS = 3;

export class Execution {
  static #started = 0;
  readonly id = ++Execution.#started;
  readonly transcript = new Transcript();
  readonly steps: Steps;
  readonly typing: Typing;
  /** Set until Python starts on the program. */
  waitingFor?: Extract<RunEvent, { type: "queued" | "loading" }>;
  countdown?: { until: number; message: string };
  /** Advice about a server that keeps the run waiting. */
  silence?: string;
  /** What the device model is doing for this run. */
  progress?: Progress;
  /** The first is shown. Concurrent requests can each have a question. */
  prompts: Prompt[] = [];
  pause?: Paused;
  /** The paused step, even if the run ended there. No request from it on has been sent. */
  heldFrom?: number;
  /** The first step at which a fork's request was not the earlier run's. */
  diverged?: number;
  value?: string;
  traceback?: Traceback;
  problems: Problem[] = [];
  outcome?: Outcome;
  readonly stop: () => void;
  #redrawSoon = throttled(() => this.onChange());
  #stepping: boolean;

  constructor(
    readonly job: Job,
    private onChange: () => void,
    readonly debug?: Debug,
  ) {
    const { plan, parent } = debug ?? {};
    const secrets = new Set([...secretsIn(job.files), ...(parent?.steps.secrets ?? [])]);
    this.steps = new Steps([...secrets]);
    this.typing = plan?.fork && parent ? parent.typing.forkedAt(plan.fork.step) : new Typing();
    this.#stepping = plan?.stepping ?? false;
    const inputs = [...(job.inputs ?? []), ...this.typing.lines];
    const { stop, finished } = run(
      { ...job, inputs, debug: plan },
      {
        event: (event) => this.#receive(event),
        input: async () => {
          const { suggestion } = this.typing;
          const line = await this.#ask<string | null>((answer) => ({
            type: "input",
            suggestion,
            answer,
          }));
          this.typing.add(line, this.steps.list.length);
          this.transcript.add("stdin", `${line ?? ""}\n`);
          return line;
        },
        confirm: (question) => this.#ask((answer) => ({ type: "question", question, answer })),
        pause: plan && ((pause) => this.#pause(pause)),
      },
    );
    this.stop = stop;
    finished.then((outcome) => {
      this.outcome = outcome;
      this.prompts = [];
      this.waitingFor = this.countdown = this.silence = this.progress = this.pause = undefined;
      this.onChange();
    });
  }

  get state(): Outcome["state"] | "running" | "waiting" {
    return this.outcome?.state ?? (this.prompts.length || this.pause ? "waiting" : "running");
  }

  #pause({ step, difference }: Pause): Promise<Decision> {
    return new Promise((resolve) => {
      if (this.outcome) return;
      if (difference) this.diverged ??= step;
      const decide = (decision: Decision) => {
        if (this.pause?.decide !== decide) return;
        this.pause = this.heldFrom = undefined;
        this.#stepping = decision.stepping;
        resolve(decision);
        this.onChange();
      };
      this.heldFrom = step;
      this.pause = { step, difference, stepping: this.#stepping, decide };
      this.onChange();
    });
  }

  #ask<T>(describe: (answer: (value: T) => void) => Prompt): Promise<T> {
    return new Promise((resolve) => {
      const prompt = describe((value) => {
        this.prompts = this.prompts.filter((other) => other !== prompt);
        resolve(value);
        this.onChange();
      });
      this.prompts.push(prompt);
      // The runtime may ask before the constructor has returned.
      queueMicrotask(this.onChange);
    });
  }

  #receive(event: RunEvent): void {
    this.waitingFor = event.type === "queued" || event.type === "loading" ? event : undefined;
    switch (event.type) {
      case "output":
        this.transcript.add(event.stream, event.text);
        break;
      case "skipped":
        this.transcript.skip(event.characters);
        break;
      case "value":
        this.value = event.text;
        break;
      case "traceback":
        this.traceback = event;
        break;
      case "problem": {
        // The SDKs retry, and meet the same problem each time.
        const others = this.problems.filter((problem) => problem.message !== event.message);
        this.problems = [...others, event].slice(-MAX_PROBLEMS);
        break;
      }
      case "countdown":
        this.countdown = { until: Date.now() + event.seconds * 1000, message: event.message };
        break;
      case "silence":
        this.silence = event.advice;
        break;
      case "device":
        this.progress = this.outcome ? undefined : event.progress;
        break;
      case "request":
        this.steps.addRequest(event);
        break;
      case "reply":
        this.countdown = undefined;
        // The program can cancel a request that is paused.
        if (this.pause?.step === event.id) this.pause = this.heldFrom = undefined;
        this.steps.addReply(event);
        break;
    }
    this.#redrawSoon();
  }
}
