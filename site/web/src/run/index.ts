/** What the rest of the page uses to run Python. */

import { importsIn } from "../cell/model/source.ts";
import type { Job, Listener, Outcome, Problem, Run } from "./events.ts";
import { sdkFor } from "./prepare.ts";
import { type SessionListener, startSession, type Task } from "./session.ts";

/** Whether Python can wait for the page (JSPI), as live models and `input()` need. */
export const canBlock = "Suspending" in WebAssembly;

let lastInQueue: Promise<unknown> = Promise.resolve();
let unfinished = 0;

/** Run a program, after any that are already running. */
export function run(job: Job, listener: Listener): Run {
  let session: Run | undefined;
  let cancelled = false;
  let cancel = () => {};
  if (unfinished++) listener.event({ type: "queued" });

  const turn = lastInQueue.then((): Outcome | Promise<Outcome> => {
    if (cancelled) return { state: "stopped" };
    const { debug: data, ...program } = job;
    const kind = data ? "debug" : "program";
    session = start({ ...program, kind, data }, listener);
    return session.finished;
  });
  lastInQueue = turn;
  const finished = new Promise<Outcome>((resolve) => {
    turn.then(resolve);
    cancel = () => resolve({ state: "stopped" });
  }).finally(() => unfinished--);

  return {
    finished,
    stop() {
      cancelled = true;
      if (session) session.stop();
      else cancel();
    },
  };
}

/**
 * Have a module in `runner/tasks` do its work. This does not join the queue, or a cell that waits
 * for input would hold it up.
 */
export function perform(task: Task, listener: Partial<SessionListener>): Run {
  const unattended = { event() {}, input: async () => null, confirm: async () => false };
  return start(task, { ...unattended, ...listener });
}

function start(task: Task, listener: SessionListener): Run {
  return startSession(task, sdkFor(importsIn(task.files), task.provider), listener);
}

const crash = (message: string): Problem => ({
  type: "problem",
  kind: "crashed",
  message,
  next: "Try again.",
});

/** Try the saved key, then send the saved model one tiny request. Gives what went wrong. */
export async function checkProvider(
  provider: string,
  onSilence?: (advice?: string) => void,
): Promise<Problem | undefined> {
  let problem: Problem | undefined;
  let passed = false;
  await perform(
    { kind: "check", provider },
    {
      report() {
        passed = true;
      },
      event(event) {
        if (event.type === "problem") problem = event;
        if (event.type === "silence") onSilence?.(event.advice);
        if (event.type === "traceback") problem ??= crash(`The check failed: ${event.message}`);
      },
    },
  ).finished;
  return passed ? undefined : (problem ?? crash("The check ended before the model answered."));
}
