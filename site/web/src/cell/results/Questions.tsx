/** The pauses of a run: a question for the learner, or a limit that is being waited out. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Offer } from "../../device/Working.tsx";
import { withoutKeys } from "../../keys/secrets.ts";
import { Action, Notice } from "../../ui/Notice.tsx";
import type { Prompt } from "../execution.ts";
import { questionText } from "./status.ts";

export function QuestionNotice({ prompt }: { prompt: Extract<Prompt, { type: "question" }> }) {
  const box = useRef<HTMLDivElement>(null);
  // It is shown but not focused, so that a key meant for something else cannot say yes.
  useLayoutEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [prompt]);

  const { question, answer } = prompt;
  if (question.type === "download") {
    const actions = (
      <>
        <Action primary onClick={() => answer(true)}>
          Download the model
        </Action>
        <Action onClick={() => answer(false)}>Not now</Action>
      </>
    );
    return (
      <div ref={box} data-testid="question">
        <Notice actions={actions}>
          <Offer model={question.model} />
        </Notice>
      </div>
    );
  }
  const host = question.type === "host";
  const actions = (
    <>
      <Action primary onClick={() => answer(true)}>
        {host ? "Allow" : `Allow ${question.more} more`}
      </Action>
      <Action onClick={() => answer(false)}>{host ? "Deny" : "End here"}</Action>
    </>
  );
  return (
    <div ref={box} data-testid="question">
      <Notice actions={actions}>
        <strong>{questionText(question)}</strong>{" "}
        {host
          ? "It could send that host anything that it holds, though no key from Settings."
          : "Each one may cost money, and a loop that never ends looks just like this."}
        {host && (
          <code class="cell-request">
            {question.method} {withoutKeys(question.url).slice(0, 300)}
          </code>
        )}
      </Notice>
    </div>
  );
}

export function Countdown({ until, message }: { until: number; message: string }) {
  const [now, setNow] = useState(Date.now);
  const seconds = Math.ceil((until - now) / 1000);
  useEffect(() => {
    if (seconds <= 0) return;
    const timer = setTimeout(() => setNow(Date.now()), 250);
    return () => clearTimeout(timer);
  }, [now]);

  if (seconds <= 0) return null;
  return (
    <Notice tone="warning">
      {message} <strong role="timer">Trying again in {seconds} s.</strong>
    </Notice>
  );
}
