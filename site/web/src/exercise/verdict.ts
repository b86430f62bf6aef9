/** A check's result in words, for the eye and for screen readers. */

import { withoutKeys } from "../keys/secrets.ts";
import { count } from "../ui/words.ts";
import type { Check } from "./check.ts";

export function verdict(check: Check | undefined, outdated = false): string {
  if (!check) return "Tries your program on scripted scenarios. No key is used.";
  if (check.state === "loading") return "Starting Python…";
  if (check.state === "checking") return "Checking…";
  if (check.state === "stopped") return "The check was cancelled.";
  if (outdated) return "The code has changed since this check.";
  if (check.state === "passed") return "Exercise passed. Every scenario went as it should.";
  if (!check.titles.length) return "The check could not start.";
  const passed = check.results.filter((result) => result.passed).length;
  return `Not yet: ${passed} of ${count(check.titles.length, "scenario")} passed.`;
}

export function announcement(check: Check): string {
  if (check.busy) return "Checking.";
  const index = check.results.findIndex((result) => !result.passed);
  const first = check.results[index];
  const failure = first
    ? `${check.titles[index]}. Expected: ${first.expected} What happened: ${first.happened} ${first.advice}`
    : "";
  return withoutKeys([verdict(check), failure, check.trouble].filter(Boolean).join(" ")).replaceAll(
    "`",
    "",
  );
}
