/**
 * Runs in Node for `py-agent-site check`: gives one job to the browser's Python, as `worker.ts`
 * does, and writes each event as a line of JSON. It is no sandbox, and runs only a course's own code.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { coreWith, read } from "./in-node.ts";
import { bootFromSnapshot, mountPack } from "./interpreter.ts";

/** Written to standard input by `builder/checks/in_browser.py`. The strings are paths. */
interface Plan {
  snapshot: string;
  packs: Record<string, string>;
  extensions: Record<string, string>;
  job: unknown;
}

const plan: Plan = JSON.parse(readFileSync(0, "utf8"));
const core = await coreWith(plan.extensions);
const pyodide = await bootFromSnapshot(core, Promise.resolve(read(plan.snapshot)));
const discard = { write: (bytes: Uint8Array) => bytes.length };
pyodide.setStdout(discard);
pyodide.setStderr(discard);

const events: string[] = [];

function end(): never {
  writeFileSync(1, events.join("\n"));
  process.exit(0); // Pyodide's message channel would keep Node running.
}

const runner = pyodide.pyimport("py_agent_runner.main");
runner.wake({
  missingPacks: Object.keys(plan.packs),
  mount: async (name: string) => mountPack(pyodide.FS, read(plan.packs[name] ?? name)),
  ask: end, // The program wants the network, so it cannot be followed any further.
  readLine: async () => undefined,
  emit(json: string) {
    const { type } = JSON.parse(json);
    if (["reply", "traceback", "report", "finished"].includes(type)) events.push(json);
    if (type === "finished") end();
  },
});
runner.start(JSON.stringify(plan.job));
