/** One job on one interpreter: starts it, answers what it asks, and ends it. */

import { baseUrlOf, keyOf, modelOf, placeholderOf, redact } from "../keys/store.ts";
import type { Ask } from "../sandbox/messages.ts";
import { site } from "../site.ts";
import { LoadError, watchProgress } from "./download.ts";
import type { Listener, Outcome, Problem, Run } from "./events.ts";
import type { Sdk } from "./manifest.ts";
import { Relay } from "./relay.ts";
import { keepSpare, takeSpare } from "./spare.ts";
import { isPause, readEvent } from "./untrusted.ts";

/** Most runs are over by then. The next interpreter boots afterwards, so as not to slow them. */
const SPARE_DELAY_MS = 300;

/** `runner/job.py` reads this, with the settings added. */
export interface Task {
  /** `program`, `debug`, or the name of a module in `runner/tasks`. */
  kind: string;
  provider: string;
  files?: Record<string, string>;
  entry?: string;
  inputs?: string[];
  uploads?: Record<string, string>;
  data?: unknown;
  /** Nothing that it asks for may leave the page, not even for a host that is open to all. */
  offline?: boolean;
}

export interface SessionListener extends Listener {
  /** What a task passes to `page.report`. Check its shape with `fits` before using it. */
  report?(data: unknown): void;
}

export function startSession(task: Task, sdk: Sdk | undefined, listener: SessionListener): Run {
  const python = takeSpare(sdk);
  const relay = new Relay(task.provider, listener);
  let spareTimer: ReturnType<typeof setTimeout> | undefined;
  let settle: ((outcome: Outcome) => void) | undefined;
  const finished = new Promise<Outcome>((resolve) => {
    settle = resolve;
  });

  const showProgress = () =>
    watchProgress((progress) => listener.event({ type: "loading", ...progress }));
  let unwatch = showProgress();
  let packsAwaited = 0;

  function end(outcome: Outcome): void {
    if (!settle) return;
    settle(outcome);
    settle = undefined;
    unwatch();
    python.kill();
    relay.closeAll();
    if (spareTimer === undefined) return;
    clearTimeout(spareTimer);
    keepSpare(python.sdk);
  }

  function failed(error: Error): void {
    if (settle) listener.event(explain(error));
    end({ state: "error" });
  }

  function event(json: string): void {
    const read = settle && readEvent(json);
    if (!read) return;
    if (read.type === "report") listener.report?.(read.data);
    else if (read.type === "problem") listener.event(knowingKeys(read));
    else if (read.type !== "finished") listener.event(read);
    else end(read.ok ? { state: "done" } : { state: "error", exitCode: read.exitCode });
  }

  async function answer(ask: Exclude<Ask, { type: "pack" }>): Promise<unknown> {
    if (ask.type === "input") {
      const line = await listener.input(String(ask.prompt));
      return line && redact(line);
    }
    if (ask.type === "pause") {
      const decision = isPause(ask) ? await listener.pause?.(ask) : undefined;
      return decision && redact(JSON.stringify(decision));
    }
    if (task.offline) throw new Error("This task has no network.");
    return relay.answer(ask);
  }

  /** A program that imports a framework waits for megabytes, long after it has started. */
  async function whileFetching<T>(pack: Promise<T>): Promise<T> {
    if (settle && packsAwaited++ === 0) unwatch = showProgress();
    const arrived = await pack;
    if (settle && --packsAwaited === 0) {
      unwatch();
      listener.event({ type: "started" });
    }
    return arrived;
  }

  python.ready.then(() => {
    if (!settle) return;
    unwatch();
    listener.event({ type: "started" });
    spareTimer = setTimeout(() => keepSpare(python.sdk), SPARE_DELAY_MS);
    python.start(JSON.stringify({ ...task, ...withoutKeys(task), settings: settings() }), {
      event,
      failed,
      answer,
      whileFetching,
    });
  }, failed);

  return { finished, stop: () => end({ state: "stopped" }) };
}

/** A saved key that was pasted into the code reaches Python as its placeholder. */
function withoutKeys({ files, inputs, data }: Task): Partial<Task> {
  const clean = (_: string, value: unknown) => (typeof value === "string" ? redact(value) : value);
  return JSON.parse(JSON.stringify({ files, inputs, data }, clean));
}

/** What Python may know of Settings, which is all but the keys. */
function settings() {
  return Object.fromEntries(
    Object.keys(site.providers).map((id) => [
      id,
      { model: modelOf(id), base_url: baseUrlOf(id), placeholder: placeholderOf(id) },
    ]),
  );
}

/** Python cannot tell a wrong key from none, since it is given a placeholder either way. */
function knowingKeys(problem: Problem): Problem {
  if (problem.kind !== "bad_key" || problem.provider !== "local") return problem;
  const { host } = new URL(baseUrlOf("local"));
  if (keyOf("local")) return { ...problem, message: `${host} did not accept the saved API key.` };
  const message = `${host} asks for an API key, and Settings has none for this address.`;
  return { ...problem, kind: "no_key", message };
}

function explain(error: Error): Problem {
  const detail = [error.message, error.cause].filter(Boolean).join("\n");
  if (error instanceof LoadError) {
    return {
      type: "problem",
      kind: "load_failed",
      message: `Python did not load: ${navigator.onLine ? error.message : "you are offline"}.`,
      next: "Check your connection and try again. If the site was just updated, reload the page.",
      detail,
    };
  }
  const tooDeep = /call stack|too much recursion/i.test(error.message);
  return {
    type: "problem",
    kind: "crashed",
    message: tooDeep
      ? "Python ran out of stack space: something calls itself, or is nested, too deeply."
      : "Python stopped unexpectedly.",
    next: tooDeep
      ? "Look for a function or `__repr__` that calls itself. The next run starts afresh."
      : "Your code is safe, and the next run starts afresh.",
    detail,
  };
}
