/** What a question gets when there is no model to ask. */

import { prose } from "../cell/results/Failure.tsx";
import { siteUrl } from "../site.ts";
import { count } from "../ui/words.ts";
import { ExerciseGuides, FoldedGuides, guidesNamedIn, LessonGuide } from "./Guides.tsx";
import { linkTo } from "./markdown.ts";
import { addressOf, isThisPage, type Passage } from "./material.ts";

const MOST_IN_A_GROUP = 3;
const OTHER_LESSONS = "In other lessons";

function groupOf({ address }: Passage): string {
  if (isThisPage(siteUrl(address))) return "In this lesson";
  return address.startsWith("lessons/") ? OTHER_LESSONS : "In the glossary";
}

/** The group with the best passage comes first. */
function groupsOf(passages: Passage[]) {
  return [...new Set(passages.map(groupOf))].map((title) => ({
    title,
    shown: passages.filter((passage) => groupOf(passage) === title).slice(0, MOST_IN_A_GROUP),
  }));
}

/** For screen readers. */
export function summaryOf(question: string, passages: Passage[]): string {
  const shown = groupsOf(passages).flatMap((group) => group.shown);
  const found = [
    ...guidesNamedIn(question).map((guide) => `this page's guide to the ${guide}`),
    count(shown.length, "matching passage"),
  ];
  return `Found ${found.join(", and ")}.`;
}

export function Passages({ question, passages }: { question: string; passages: Passage[] }) {
  const guides = guidesNamedIn(question);
  if (!passages.length && !guides.length) {
    return (
      <>
        <p>
          No passage of the course has those words. The search matches words and not meaning, so try
          the name of the thing, such as a function or an error.
        </p>
        <FoldedGuides />
      </>
    );
  }
  return (
    <>
      <p class="tutor-note">
        This is what the course has for your words, not an answer. No model was asked.
      </p>
      {guides.includes("exercise") && <ExerciseGuides />}
      {guides.includes("lesson") && <LessonGuide />}
      {guides.length === 0 && <FoldedGuides />}
      {groupsOf(passages).map(({ title, shown }) => (
        <div class="tutor-passages">
          <h3>{title}</h3>
          {shown.map((passage) => (
            <div data-testid="tutor-passage">
              <a {...linkTo(addressOf(passage))}>{passage.heading || passage.lesson}</a>
              {passage.heading && title === OTHER_LESSONS && (
                <span class="tutor-note"> · {passage.lesson}</span>
              )}
              <p>{prose(passage.text)}</p>
            </div>
          ))}
        </div>
      ))}
    </>
  );
}
