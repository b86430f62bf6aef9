/** Where a question is typed, with what will be sent along with it and to whom. */

import { useState } from "preact/hooks";
import { nameOf } from "../cell/model/providers.ts";
import { baseUrlOf, chosenProvider, isReady, modelOf } from "../keys/store.ts";
import { number } from "../ui/words.ts";
import { cells, chooseCell, currentCell } from "./cells.ts";
import { type Conversation, LONGEST_QUESTION, tutorProvider } from "./conversation.ts";
import { workspaceOf } from "./workspace.ts";

export function Composer({ conversation }: { conversation: Conversation }) {
  const provider = tutorProvider();
  const live = provider !== "practice";
  const { busy, draft, unsaved } = conversation;

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    conversation.submit();
  };
  const onClick = ({ detail: clicks }: MouseEvent) => {
    // The first click of a double click has turned this button into its opposite.
    if (clicks > 1) return;
    if (busy) conversation.stop();
    else conversation.submit();
  };
  return (
    <div class="tutor-composer">
      {live && <Include />}
      <div class="tutor-field">
        <textarea
          rows={2}
          aria-label="Your question"
          aria-describedby="tutor:sends"
          placeholder={live ? "Ask a question" : "Why does my loop never end?"}
          enterkeyhint="send"
          value={draft.value}
          onInput={(event) => conversation.type(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <button type="button" class={busy ? "button" : "button primary"} onClick={onClick}>
          {busy ? "Stop" : live ? "Ask" : "Find"}
        </button>
      </div>
      {draft.value.trim().length > LONGEST_QUESTION && (
        <p class="save-problem" role="alert">
          A question can have {number(LONGEST_QUESTION)} characters. Shorten this one.
        </p>
      )}
      {unsaved.value && (
        <p class="save-problem" role="alert">
          This browser's storage is full or blocked, so leaving the page ends this conversation.
        </p>
      )}
      <p class="tutor-note" id="tutor:sends">
        {live ? sends(provider) : `${whyNoTutor()}This searches the course, and sends nothing.`}
      </p>
    </div>
  );
}

function sends(provider: string): string {
  if (provider === "device") return `${modelOf(provider)} answers on your device. Nothing is sent.`;
  const to = provider === "local" ? new URL(baseUrlOf(provider)).host : nameOf(provider);
  const what = currentCell.value
    ? "this conversation, lesson text, and that cell's code and results, with keys removed,"
    : "this conversation and lesson text";
  const payer = provider === "local" ? "" : " It uses your key.";
  return `Sends ${what} to ${to} (${modelOf(provider)}).${payer}`;
}

function whyNoTutor(): string {
  const id = chosenProvider();
  if (id === "practice") return "";
  return `${nameOf(id)} has no ${isReady(id) ? "model" : "key"} in Settings. `;
}

function Include() {
  const [shown, setShown] = useState(false);
  const all = cells.value;
  const current = currentCell.value;
  for (const cell of all) cell.watch();
  if (!all.length) return null;
  return (
    <>
      {shown && current && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
        <pre class="tutor-raw" tabIndex={0} data-testid="tutor-workspace">
          {workspaceOf(current)}
        </pre>
      )}
      <div class="tutor-include">
        <label for="tutor:cell">Include</label>
        <select
          id="tutor:cell"
          value={current ? all.indexOf(current) : -1}
          onChange={(event) => chooseCell(all[Number(event.currentTarget.value)])}
        >
          <option value={-1}>No code</option>
          {all.map((cell, index) => (
            <option value={index}>{cell.program.title}</option>
          ))}
        </select>
        {current && (
          <button
            type="button"
            class="button quiet"
            aria-expanded={shown}
            onClick={() => setShown(!shown)}
          >
            Preview
          </button>
        )}
      </div>
    </>
  );
}
