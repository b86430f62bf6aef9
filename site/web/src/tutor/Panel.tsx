/** The tutor's panel: the conversation, and below it the place to ask. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { openSettings } from "../keys/mount.ts";
import { siteUrl } from "../site.ts";
import { useFollow } from "../ui/hooks.ts";
import { Icon } from "../ui/Icon.tsx";
import { Composer } from "./Composer.tsx";
import { type Conversation, tutorProvider } from "./conversation.ts";
import { hasExercise } from "./Guides.tsx";
import { announcement, TurnView } from "./TurnView.tsx";

const STARTERS = [
  "Explain the main idea in another way",
  "Ask me a question to check that I follow",
  "Where do people go wrong with this?",
];

/** These need no model: `Guides.tsx` has the page's own words for them. */
const pageStarters = () => [
  "What is this lesson about?",
  ...(hasExercise() ? ["I am stuck on the exercise"] : []),
];

export function Panel({ conversation, close }: { conversation: Conversation; close(): void }) {
  const { busy } = conversation;
  const turns = conversation.turns.value;
  const last = turns.at(-1);
  const log = useFollow(busy && !last?.passages);
  const showLast = () => {
    const box = log.ref.current;
    const turn = box?.querySelector<HTMLElement>(".tutor-turn:last-of-type");
    if (box && turn) box.scrollTop = turn.offsetTop;
  };
  // A streamed answer is followed to its end, but passages are read from the best one down.
  useLayoutEffect(showLast, [last, last?.state === "done" && last.passages]);

  // These buttons remove themselves, and the keyboard's place would be lost with them.
  const fromButton = (action: () => void) => () => {
    log.ref.current?.focus();
    action();
  };
  const starters = (questions: string[]) =>
    questions.map((question) => (
      <button
        type="button"
        class="button tutor-starter"
        onClick={fromButton(() => conversation.ask(question))}
      >
        {question}
      </button>
    ));
  return (
    <>
      <div class="tutor-top">
        <h2 id="tutor:title">Ask about this lesson</h2>
        {last && (
          <button
            type="button"
            class="button quiet"
            onClick={fromButton(() => conversation.clear())}
          >
            Clear
          </button>
        )}
        <button type="button" class="button quiet icon-button" aria-label="Close" onClick={close}>
          <Icon name="close" />
        </button>
      </div>
      <div
        class="tutor-log"
        role="log"
        aria-live="off"
        aria-label="Conversation"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
        tabIndex={0}
        {...log}
      >
        {!last && tutorProvider() === "practice" && <NoTutor>{starters(pageStarters())}</NoTutor>}
        {!last && tutorProvider() !== "practice" && (
          <div class="tutor-welcome">
            <h3>Stuck, or just curious?</h3>
            <p>
              The tutor reads this lesson, your code and its last run. It gives a hint before a
              solution. It is a model and can be wrong, so test what it says.
            </p>
            {starters(STARTERS)}
            <p class="tutor-note">
              It is an agent like yours.{" "}
              <a href={siteUrl("tutor/agent.txt")} target="_blank" rel="noreferrer">
                Read its code
              </a>
              .
            </p>
          </div>
        )}
        {turns.map((turn) => (
          <TurnView
            turn={turn}
            retry={turn === last ? fromButton(() => conversation.retry()) : undefined}
          />
        ))}
      </div>
      <div class="visually-hidden" role="status">
        {last && announcement(last)}
      </div>
      <Composer conversation={conversation} />
    </>
  );
}

function NoTutor({ children }: { children: ComponentChildren }) {
  return (
    <div class="tutor-welcome">
      <h3>Find it in the course</h3>
      <p>Type a question, and get the passages that have its words. That needs no key.</p>
      {children}
      <div class="tutor-card">
        <p>
          <strong>A tutor needs a real model.</strong> The practice model is a script and cannot
          teach. With a key or a local server, a tutor reads your code and your errors, and answers
          you here.
        </p>
        <button type="button" class="button" onClick={() => openSettings()}>
          Open Settings
        </button>
      </div>
    </div>
  );
}
