/** The two ways to answer in the model's place: write its reply, or inject a fault. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Step } from "../trace/steps.ts";
import { Faults } from "./Faults.tsx";
import type { Fault, Move } from "./plan.ts";
import { ReplyFields } from "./ReplyFields.tsx";
import { draftOf, Mistake, written } from "./reply.ts";

type Mode = "write" | "break";

const MODES: [Mode, string][] = [
  ["write", "Be the model"],
  ["break", "Break it"],
];

interface ComposerProps {
  request: Step["request"];
  /** The reply to start from. With one, the form is open at once. */
  past?: Step["reply"];
  submits(mode: Mode): { label: string; stepping: boolean }[];
  onMove(move: Move, stepping: boolean): void;
}

export function Composer({ request, past, submits, onMove }: ComposerProps) {
  const [mode, setMode] = useState<Mode | undefined>(past && "write");
  const [draft, setDraft] = useState(() => draftOf(request, past?.parts ?? []));
  const [fault, setFault] = useState<Fault>("rate_limit");
  const [mistake, setMistake] = useState("");
  const form = useRef<HTMLFormElement>(null);
  useEffect(
    () => form.current?.lastElementChild?.scrollIntoView({ block: "nearest" }),
    [mode, mistake],
  );

  const submit = (stepping: boolean) => {
    try {
      onMove(mode === "break" ? { type: "fault", fault } : written(draft, request), stepping);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      setMistake(error.message);
    }
  };
  const buttons = mode ? submits(mode) : [];
  const submitFirst = (event: Event) => {
    event.preventDefault();
    submit(buttons[0]?.stepping ?? true);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.stopPropagation(); // The cell would take it for Run, and the reply would be lost.
    submitFirst(event);
  };

  return (
    <>
      <div class="debug-modes">
        {MODES.map(([id, label]) => (
          <button
            type="button"
            aria-expanded={mode === id}
            onClick={() => {
              setMode(mode === id && !past ? undefined : id);
              setMistake("");
            }}
          >
            {label}
          </button>
        ))}
      </div>
      {mode && (
        <form ref={form} onSubmit={submitFirst} onKeyDown={onKeyDown}>
          {mode === "break" ? (
            <Faults request={request} chosen={fault} onChoose={setFault} />
          ) : (
            <ReplyFields
              request={request}
              draft={draft}
              onChange={(changed) => {
                setDraft(changed);
                setMistake("");
              }}
            />
          )}
          {mistake && (
            <p class="trace-error" role="alert">
              {mistake}
            </p>
          )}
          <div class="cell-actions">
            {buttons.map(({ label, stepping }, index) =>
              index ? (
                <button type="button" class="button" onClick={() => submit(stepping)}>
                  {label}
                </button>
              ) : (
                <button type="submit" class="button primary">
                  {label}
                </button>
              ),
            )}
          </div>
        </form>
      )}
    </>
  );
}
