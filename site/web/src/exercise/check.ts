/** One press of Check: the grader's run in the sandbox, and the results as they arrive. */

import { watchProgress } from "../run/download.ts";
import type { Run, RunEvent } from "../run/events.ts";
import { perform } from "../run/index.ts";
import { fits, type Shape } from "../run/untrusted.ts";

/** The grader itself ends most endless loops. This is for those that it cannot, such as `9**9**9`. */
const SCENARIO_SECONDS = 10;
/** Until the titles arrive the grader is importing packages, and a framework is slow to import. */
const IMPORT_SECONDS = 120;

/** As the builder wrote it into the page. */
export interface ExerciseData {
  checks: string;
  mistakes: { when: string; message: string }[];
  /** The text of each file that the solution changes. */
  solution: Record<string, string>;
}

/** `Result` in `runner/tasks/grading/scenarios.py`. */
export interface Result {
  passed: boolean;
  expected: string;
  happened: string;
  output: string;
  file: string;
  line: number;
  advice: string;
  broken: boolean;
}

const RESULT: Shape = {
  passed: "boolean",
  expected: "string",
  happened: "string",
  output: "string",
  file: "string",
  line: "number",
  advice: "string",
  broken: "boolean",
};

export class Check {
  titles: string[] = [];
  readonly results: Result[] = [];
  state: "loading" | "checking" | "passed" | "failed" | "stopped" = "loading";
  /** Why the check ended before every scenario had a result. */
  trouble = "";
  #run: Run;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly files: Record<string, string>,
    entry: string,
    { checks, mistakes }: ExerciseData,
    private onChange: (check: Check) => void,
  ) {
    this.#run = perform(
      {
        kind: "grade",
        provider: "practice",
        offline: true,
        files,
        entry,
        data: { checks, mistakes },
      },
      { event: (event) => this.#event(event), report: (data) => this.#report(data) },
    );
    // Time spent fetching a package is not the program's.
    const unwatch = watchProgress(() => this.state === "checking" && this.#restartClock());
    this.#run.finished.then(({ state }) => {
      unwatch();
      this.#end(state === "stopped" && !this.trouble);
    });
  }

  get busy(): boolean {
    return this.state === "loading" || this.state === "checking";
  }

  stop(): void {
    this.#run.stop();
  }

  #event(event: RunEvent): void {
    if (event.type === "started") {
      this.state = "checking";
      this.#restartClock();
      this.onChange(this);
    } else if (event.type === "problem") this.trouble = `${event.message} ${event.next}`;
    else if (event.type === "traceback") this.trouble = `${event.name}: ${event.message}`;
  }

  #report(data: unknown): void {
    if (!this.titles.length && fits(data, { titles: ["string"] })) {
      this.titles = (data as { titles: string[] }).titles;
    } else if (this.results.length < this.titles.length && fits(data, { result: RESULT })) {
      this.results.push((data as { result: Result }).result);
    } else {
      // Time spent importing a package is not the program's. There is nothing new to draw.
      if (fits(data, { importing: "string" })) this.#restartClock();
      return;
    }
    this.#restartClock();
    this.onChange(this);
  }

  #restartClock(): void {
    clearTimeout(this.#timer);
    const seconds = this.titles.length ? SCENARIO_SECONDS : IMPORT_SECONDS;
    this.#timer = setTimeout(() => {
      this.trouble = `The program was still running after ${seconds} seconds, so it was stopped. Look for a loop, a wait or a calculation that never ends.`;
      this.#run.stop();
    }, seconds * 1000);
  }

  #end(cancelled: boolean): void {
    clearTimeout(this.#timer);
    const complete = this.titles.length > 0 && this.results.length === this.titles.length;
    if (complete) {
      this.trouble = "";
      this.state = this.results.every((result) => result.passed) ? "passed" : "failed";
    } else if (cancelled) this.state = "stopped";
    else {
      this.trouble ||= "The program ended Python before it could be judged.";
      this.state = "failed";
    }
    this.onChange(this);
  }
}
