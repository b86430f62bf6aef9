/** Gets Python ready for a run. A page loads this much at once, and the rest of `run/` later. */

import { site } from "../site.ts";
import type { Job } from "./events.ts";
import type { Sdk } from "./manifest.ts";
import type { Task } from "./session.ts";
import { keepSpare } from "./spare.ts";

/** Load Python for this program in the background, so that its Run is instant. */
export function prepare(job: Job): void {
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  if (!connection?.saveData) keepSpare(sdkFor(job));
}

/**
 * The snapshot that starts this program soonest, if it has a preference. A wrong guess costs only
 * time, since each snapshot can import the other SDK.
 */
export function sdkFor({ files = {}, provider }: Job | Task): Sdk | undefined {
  const code = Object.values(files).join("\n");
  const imports = (name: string) => new RegExp(`^[ \\t]*(from|import) +${name}\\b`, "m").test(code);
  const framework = site.frameworks.find(({ pattern }) => imports(`(${pattern})`));
  if (framework) return framework.snapshot;
  if (imports("anthropic")) return "anthropic";
  if (imports("openai")) return "openai";
  if (!imports("py_agent")) return undefined;
  return site.providers[provider]?.formats[0] === "messages" ? "anthropic" : "openai";
}
