/** The fields of a reply: its text, and its tool calls. */

import type { Step } from "../trace/steps.ts";
import { CallFields } from "./CallFields.tsx";
import { type CallDraft, newCall, type ReplyDraft } from "./reply.ts";

interface ReplyProps {
  request: Step["request"];
  draft: ReplyDraft;
  onChange(draft: ReplyDraft): void;
}

export function ReplyFields({ request, draft, onChange }: ReplyProps) {
  const { react, tools } = request;
  const { calls, verbatim } = draft;
  const change = (values: Partial<ReplyDraft>) => onChange({ ...draft, ...values });
  const replace = (index: number, ...by: CallDraft[]) =>
    change({ calls: [...calls.slice(0, index), ...by, ...calls.slice(index + 1)] });
  const text = (label: string, name: "text" | "thought") => (
    <label class="debug-field">
      <span>{label}</span>
      <textarea
        rows={2}
        value={draft[name]}
        onInput={(event) => change({ [name]: event.currentTarget.value })}
      />
    </label>
  );
  // A reply in ReAct is one action or one answer.
  const acts = react && calls.length > 0;

  return (
    <>
      {react && (acts || !verbatim) && text("Thought", "thought")}
      {!acts && text(react && !verbatim ? "Final answer" : "The model's text", "text")}
      {react && !acts && (
        <label class="debug-choice">
          <input
            type="checkbox"
            checked={verbatim}
            onChange={() => change({ verbatim: !verbatim })}
          />
          Exactly as typed, with no labels added
        </label>
      )}
      {calls.map((call, index) => (
        <CallFields
          request={request}
          call={call}
          number={index + 1}
          onChange={(changed) => replace(index, changed)}
          onRemove={() => replace(index)}
        />
      ))}
      {tools.length > 0 && !acts && (
        <div class="debug-tools">
          <span>{calls.length ? "Also call" : "Or call"}</span>
          {tools.map(({ name, description }) => (
            <button
              type="button"
              title={description}
              aria-label={`Call ${name}`}
              onClick={(event) => {
                const { form } = event.currentTarget;
                replace(calls.length, newCall(request, name));
                requestAnimationFrame(() => focusLastCall(form));
              }}
            >
              {name}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

function focusLastCall(form: HTMLFormElement | null): void {
  const call = [...(form?.querySelectorAll(".debug-call") ?? [])].at(-1);
  call?.querySelector<HTMLElement>("input, select, textarea")?.focus();
}
