/** Shows which lessons, quizzes and exercises are done, and where to continue. */

import type { WriteFailure } from "../storage.ts";
import { pageEffect } from "./lifetime.ts";
import { answers, completed, exercises, reportSave, visited } from "./saved-progress.ts";

export const thisLesson = () =>
  document.querySelector<HTMLElement>("[data-this-lesson]")?.dataset.thisLesson;

const doneBox = () => document.querySelector<HTMLInputElement>("[data-mark-done]");

export function mountProgress(): void {
  const [lesson, checkbox] = [thisLesson(), doneBox()];
  if (lesson) visited.write("lesson", lesson);
  checkbox?.addEventListener("change", () => markComplete(checkbox.checked));
  pageEffect(showProgress);
}

function markComplete(done: boolean): void {
  const [lesson, checkbox] = [thisLesson(), doneBox()];
  if (!lesson || !checkbox) return;
  reportSave(checkbox.closest("footer") as Element, completed.write(lesson, done));
}

export function markPassed(exercise: string): WriteFailure | null {
  const failure = exercises.write(`${thisLesson()}/${exercise}`, true);
  noteProgress();
  return failure;
}

/** Call after saving an answer or a pass. The last one completes a lesson that was never unticked. */
export function noteProgress(): void {
  if (completed.read(thisLesson() ?? "") === false) return;
  const item = document.querySelector(".menu-lesson[aria-current]");
  if (item && !item.querySelector(".menu-scores > :not([data-full])")) markComplete(true);
}

function showProgress(): void {
  for (const item of document.querySelectorAll<HTMLElement>("[data-lesson]")) {
    item.toggleAttribute("data-done", isDone(item));
    showScores(item);
  }
  for (const part of document.querySelectorAll<HTMLElement>("[data-exercise]")) {
    const passed = exercises.read(`${thisLesson()}/${part.dataset.exercise}`);
    part.toggleAttribute("data-passed", passed === true);
  }
  const checkbox = doneBox();
  if (checkbox) checkbox.checked = completed.read(thisLesson() ?? "") ?? false;
  const syllabus = document.querySelector(".syllabus");
  if (syllabus) showSyllabus(syllabus);
}

function isDone(item: HTMLElement): boolean {
  return completed.read(item.dataset.lesson ?? "") ?? false;
}

function showSyllabus(syllabus: Element): void {
  const items = [...syllabus.querySelectorAll<HTMLElement>("[data-lesson]")];
  const done = items.filter(isDone).length;
  syllabus.querySelector("progress")?.setAttribute("value", String(done));
  syllabus
    .querySelector("[data-progress-text]")
    ?.replaceChildren(`${done} of ${items.length} complete`);

  const last = items.findIndex((item) => item.dataset.lesson === visited.read("lesson"));
  if (last < 0 && !done) return;
  const next = [...items.slice(Math.max(last, 0)), ...items].find((item) => !isDone(item));
  const link = (next ?? items[0])?.querySelector("a");
  const button = document.querySelector<HTMLAnchorElement>("[data-continue]");
  if (!link || !button) return;
  button.href = link.href;
  button.firstElementChild?.replaceChildren(
    next ? `Continue: ${link.textContent}` : "Review the course",
  );
}

/** Both scores appear once either has been begun, so that what is left to do shows too. */
function showScores(item: HTMLElement): void {
  const namesIn = (kind: string): string[] => {
    const ids = item.querySelector(`[data-${kind}]`)?.getAttribute(`data-${kind}`);
    return JSON.parse(ids ?? "[]").map((id: string) => `${item.dataset.lesson}/${id}`);
  };
  const given = namesIn("questions").map((name) => answers.read(name));
  const passes = namesIn("exercises").map((name) => exercises.read(name));
  const begun = [...given, ...passes].some(Boolean);

  function score(kind: string, label: string, results: unknown[]): void {
    const done = results.filter(Boolean).length;
    const element = item.querySelector(`[data-${kind}]`);
    element?.replaceChildren(begun && results.length ? `${label} ${done}/${results.length}` : "");
    element?.toggleAttribute("data-full", done === results.length);
  }
  const correct = given.map((answer) => answer?.correct);
  score("questions", "Quiz", correct);
  score("exercises", passes.length > 1 ? "Exercises" : "Exercise", passes);
}
