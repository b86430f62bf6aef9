/** With no model: what this page itself says about the lesson, and offers for its exercises. */

import type { ComponentChildren } from "preact";
import { count } from "../ui/words.ts";

export type Guide = "lesson" | "exercise";

const all = (selector: string, within: ParentNode = document) => [
  ...within.querySelectorAll<HTMLElement>(selector),
];

/** The parts of this page that a question names by that very word. Nothing is inferred. */
export function guidesNamedIn(question: string): Guide[] {
  const guides: Guide[] = ["exercise", "lesson"];
  return guides.filter((guide) => new RegExp(`\\b${guide}s?\\b`, "i").test(question));
}

export const hasExercise = () => all(".exercise-title").length > 0;

/** The page's own elements, so that code in a sentence looks as it does there. */
function Copy({ of }: { of: Element }) {
  const fill = (span: HTMLElement | null) =>
    span?.replaceChildren(...of.cloneNode(true).childNodes);
  return <span ref={fill} />;
}

function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="tutor-guide" data-testid="tutor-guide">
      <h3>{title}</h3>
      {children}
    </div>
  );
}

/** A search of words cannot tell that "I'm stuck" asks for one of these, so both are on offer. */
export function FoldedGuides() {
  return (
    <>
      {hasExercise() && (
        <details class="tutor-folded">
          <summary>Get help with the exercise</summary>
          <ExerciseGuides />
        </details>
      )}
      <details class="tutor-folded">
        <summary>See what this lesson is about</summary>
        <LessonGuide />
      </details>
    </>
  );
}

export function LessonGuide() {
  const takeaways = all(".takeaways li > span");
  const sections = all(".menu .outline a") as HTMLAnchorElement[];
  return (
    <Card title="This lesson, in its own words">
      {all(".lesson-top .overview").map((overview) => (
        <p>
          <Copy of={overview} />
        </p>
      ))}
      {takeaways.length > 0 && (
        <ul>
          {takeaways.map((takeaway) => (
            <li>
              <Copy of={takeaway} />
            </li>
          ))}
        </ul>
      )}
      <p>
        {sections.map(({ hash, textContent }, index) => (
          <>
            {index > 0 && " · "}
            <a href={hash}>{textContent}</a>
          </>
        ))}
      </p>
    </Card>
  );
}

export function ExerciseGuides() {
  if (!hasExercise()) return <p>This lesson has no exercise.</p>;
  return (
    <>
      {all(".exercise-title").map((heading) => (
        <ExerciseGuide heading={heading} />
      ))}
    </>
  );
}

function ExerciseGuide({ heading }: { heading: HTMLElement }) {
  const id = CSS.escape(all("[data-exercise]", heading)[0]?.dataset.exercise ?? "");
  const hints = all(`[data-help-for="${id}"] .hint`) as HTMLDetailsElement[];
  const [solution] = all(`[data-help-for="${id}"] .solution`);
  const [check] = all(`.cell[data-exercise="${id}"] .exercise-check`);
  const title = [...heading.childNodes].slice(1).map((node) => node.textContent);

  const jump = (find: () => Element | undefined) => ({
    href: `#${heading.id}`,
    onClick(event: Event) {
      event.preventDefault();
      // On a phone the same click closes the sheet, which would take the page back to its opener.
      setTimeout(() => find()?.scrollIntoView({ block: "center" }));
    },
  });
  const openNextHint = () => {
    const hint = hints.find(({ open }) => !open) ?? hints.at(-1);
    if (hint) hint.open = true;
    return hint;
  };
  return (
    <Card title={`Help with “${title.join("")}”`}>
      <ol>
        <li>
          Read <a href={`#${heading.id}`}>the task</a> again, one sentence at a time.
        </li>
        <li>
          Press <a {...jump(() => check)}>Check</a>, even if your code is not finished. Start with
          the first scenario that fails: it says what was expected and what happened.
        </li>
        {hints.length > 0 && (
          <li>
            <a {...jump(openNextHint)}>Open the next hint</a>. The exercise has{" "}
            {count(hints.length, "hint")}.
          </li>
        )}
        <li>
          If you are still stuck, <a {...jump(() => solution)}>a solution</a> is below the exercise.
        </li>
      </ol>
    </Card>
  );
}
