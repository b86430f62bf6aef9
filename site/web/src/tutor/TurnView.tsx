/** A question with what came of it: an answer and its cost, passages, or a problem. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { nameOf } from "../cell/model/providers.ts";
import { prose, Raw } from "../cell/results/Failure.tsx";
import { Countdown } from "../cell/results/Questions.tsx";
import { progressText } from "../device/words.ts";
import { openSettings } from "../keys/mount.ts";
import { withoutKeys } from "../keys/secrets.ts";
import type { Turn } from "./ask.ts";
import { tutorProvider } from "./conversation.ts";
import { drawMarkdown } from "./markdown.ts";
import { knownAddresses } from "./material.ts";
import { Passages, summaryOf } from "./Passages.tsx";

/** Only the last turn has `retry`. */
export function TurnView({ turn, retry }: { turn: Turn; retry?: () => void }) {
  const { state, problem, passages, countdown } = turn;
  return (
    <article class="tutor-turn" data-testid="tutor-turn" data-state={state}>
      <p class="tutor-question">
        <span class="visually-hidden">You: </span>
        {turn.question}
      </p>
      {turn.searches.map((query) => (
        <p class="tutor-note">Searched the course{query && ` for “${query.slice(0, 100)}”`}</p>
      ))}
      {turn.answer && <Answer turn={turn} />}
      {passages && <Passages question={turn.question} passages={passages} />}
      {countdown && <Countdown key={countdown.until} {...countdown} />}
      {state === "running" && !passages && <p class="tutor-note tutor-busy">{activity(turn)}</p>}
      {state === "running" && turn.silence && <p class="tutor-card">{turn.silence}</p>}
      {state === "stopped" && <p class="tutor-note">Stopped.</p>}
      {state === "error" && problem && (
        <div class="tutor-card danger" data-testid="tutor-problem">
          <p>
            <strong>{prose(problem.message)}</strong> {prose(problem.next)}
          </p>
          {problem.detail && <Raw summary="Details" text={problem.detail} />}
        </div>
      )}
      {retry && state !== "running" && <Actions turn={turn} retry={retry} />}
      {turn.cost && (
        <div class="tutor-note" data-testid="tutor-cost">
          <p>
            {nameOf(turn.provider)} · {turn.model}
          </p>
          <p>{turn.cost}</p>
          {turn.provider === "device" && <p>It is a very small model, and it makes mistakes.</p>}
          {turn.sent && <Raw summary="What was sent" text={turn.sent} />}
        </div>
      )}
    </article>
  );
}

function Answer({ turn: { answer, found = [] } }: { turn: Turn }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => box.current?.replaceChildren(drawMarkdown(answer, found)),
    [answer, knownAddresses.size],
  );
  return <div ref={box} class="tutor-answer" data-testid="tutor-answer" />;
}

function Actions({ turn, retry }: { turn: Turn; retry(): void }) {
  const button = (label: string, onClick: () => void) => (
    <button type="button" class="button" onClick={onClick}>
      {label}
    </button>
  );
  const settings = () => openSettings();
  if (turn.state !== "done") {
    return (
      <div class="cell-actions">
        {button("Ask again", retry)}
        {turn.state === "error" &&
          turn.provider !== "practice" &&
          button("Open Settings", settings)}
      </div>
    );
  }
  if (!turn.passages) return null;
  if (tutorProvider() !== "practice") {
    return <div class="cell-actions">{button("Ask the tutor", retry)}</div>;
  }
  return (
    <div class="tutor-card">
      <p>For a tutor that reads your code and answers you, choose a real model.</p>
      {button("Open Settings", settings)}
    </div>
  );
}

function activity({ loading, provider, answer, progress }: Turn): string {
  if (loading) return "Loading Python…";
  if (provider === "practice") return "Searching the course…";
  if (progress && !answer) return progressText(progress);
  return answer ? "Writing…" : `Waiting for ${nameOf(provider)}…`;
}

/** For screen readers. An answer is read once it is whole, since pieces would interrupt each other. */
export function announcement(turn: Turn): string {
  const { state, problem, passages, countdown } = turn;
  if (countdown) return `${countdown.message} Waiting to try again.`;
  if (state === "running") return turn.silence ?? activity({ ...turn, progress: undefined });
  if (state === "stopped") return "Stopped.";
  if (problem) return withoutKeys(`${problem.message} ${problem.next}`);
  if (passages) return summaryOf(turn.question, passages);
  return `The tutor says: ${turn.answer.replace(/\]\(\S+\)|[`*#[]/g, "")}`;
}
