/** A lesson's quiz: instant feedback on each choice, and saved answers. */

import { pageEffect } from "./lifetime.ts";
import { noteProgress, thisLesson } from "./progress.ts";
import { answers, reportSave } from "./saved-progress.ts";

export function mountQuiz(): void {
  const quiz = document.querySelector<HTMLElement>(".quiz");
  if (!quiz) return;
  const questions = [...quiz.querySelectorAll<HTMLElement>("[data-question]")];
  const nameOf = (question: HTMLElement) => `${thisLesson()}/${question.dataset.question}`;
  const say = (selector: string, text: string) =>
    quiz.querySelector(selector)?.replaceChildren(text);

  for (const question of questions) {
    for (const option of optionsOf(question)) {
      option.querySelector("button")?.addEventListener("click", () => {
        const answer = {
          option: option.dataset.option ?? "",
          correct: "correct" in option.dataset,
        };
        say("[data-quiz-status]", option.querySelector(".quiz-why")?.textContent ?? "");
        reportSave(question, answers.write(nameOf(question), answer));
        noteProgress();
      });
    }
  }

  quiz.querySelector("[data-quiz-reset]")?.addEventListener("click", () => {
    for (const question of questions) reportSave(question, answers.remove(nameOf(question)));
    noteProgress();
    say("[data-quiz-status]", "Your answers were cleared.");
  });

  pageEffect(() => {
    for (const question of questions) showChoice(question, answers.read(nameOf(question))?.option);
    const correct = questions.filter((q) => q.querySelector("[data-chosen][data-correct]")).length;
    say("[data-quiz-summary]", `${correct} of ${questions.length} correct`);
  });
}

function optionsOf(question: HTMLElement): NodeListOf<HTMLElement> {
  return question.querySelectorAll("[data-option]");
}

function showChoice(question: HTMLElement, id: string | undefined): void {
  for (const option of optionsOf(question)) {
    const chosen = option.toggleAttribute("data-chosen", option.dataset.option === id);
    option.querySelector("button")?.setAttribute("aria-pressed", String(chosen));
  }
}
