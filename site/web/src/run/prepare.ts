/** Gets Python ready for a run. A page loads this much at once, and the rest of `run/` later. */

import { site } from "../site.ts";
import type { Sdk } from "./manifest.ts";
import { keepSpare } from "./spare.ts";

/** Load Python for a program with these imports in the background, so that its Run is instant. */
export function prepare(imports: string[], provider: string): void {
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  if (!connection?.saveData) keepSpare(sdkFor(imports, provider));
}

/**
 * The snapshot that starts a program soonest, if it has a preference. A wrong guess costs only
 * time, since each snapshot can import the other SDK.
 */
export function sdkFor(imports: string[], provider: string): Sdk | undefined {
  const framework = site.frameworks.find(({ pattern }) =>
    imports.some((name) => new RegExp(`^(${pattern})$`).test(name)),
  );
  if (framework) return framework.snapshot;
  if (imports.includes("anthropic")) return "anthropic";
  if (imports.includes("openai")) return "openai";
  if (!imports.includes("py_agent")) return undefined;
  return site.providers[provider]?.formats[0] === "messages" ? "anthropic" : "openai";
}
