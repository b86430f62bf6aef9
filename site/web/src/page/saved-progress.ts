/** What is saved about a learner's way through the course. */

import { openStore, type WriteFailure } from "../storage.ts";
import { openWork } from "../work/unsaved.ts";

export interface Answer {
  /** The option's id, which comes from its text and not its position. */
  option: string;
  correct: boolean;
}

/** By `LESSON/QUESTION`. */
export const answers = openWork<Answer>(
  "answers",
  1,
  (value) => typeof (value as Answer | null)?.option === "string",
);

/** Whether it has ever passed its check, by `LESSON/EXERCISE`. */
export const exercises = openWork<boolean>("exercises", 1, (value) => typeof value === "boolean");

/** By lesson. */
export const completed = openWork<boolean>("completed", 1, (value) => typeof value === "boolean");

/** The one item, `lesson`, is the lesson that was open last. */
export const visited = openStore<string>("visited", 1, (value) => typeof value === "string");

/** Tells the learner, inside `parent`, why something was not saved. Null clears the message. */
export function reportSave(parent: Element, failure: WriteFailure | null): void {
  const alert = parent.querySelector(":scope > [data-save-problem]");
  if (alert) alert.textContent = failure?.message ?? "";
}
