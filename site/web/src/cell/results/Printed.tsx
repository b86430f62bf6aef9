/** What the program printed, with a field after its prompt while it waits for `input()`. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { useFollow } from "../../ui/hooks.ts";
import { count } from "../../ui/words.ts";
import type { Execution, Prompt } from "../execution.ts";
import { type Piece, printable } from "./transcript.ts";

export function Printed({ execution }: { execution: Execution }) {
  const { transcript, prompts, outcome } = execution;
  const follow = useFollow(!outcome);
  transcript.trim();
  const { start, omitted, end } = transcript;
  const prompt = prompts[0]?.type === "input" ? prompts[0] : undefined;
  if (!end.length && !omitted && !prompt) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
    <div class="cell-printed" tabIndex={0} {...follow}>
      <pre>
        {start.map(draw)}
        {omitted > 0 && <span class="cell-omitted">{count(omitted, "character")} left out</span>}
        {end.map(draw)}
        {prompt && <InputField prompt={prompt} asked={end.at(-1)?.text ?? ""} />}
      </pre>
    </div>
  );
}

function draw({ stream, text }: Piece) {
  return <span class={`cell-${stream}`}>{printable(text)}</span>;
}

interface InputProps {
  prompt: Extract<Prompt, { type: "input" }>;
  /** The latest output, whose last line is the question. */
  asked: string;
}

function InputField({ prompt, asked }: InputProps) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // Not while the learner is typing in the editor, or has gone on to something else.
    const { activeElement: focused, body } = document;
    const here = field.current?.closest(".cell")?.contains(focused);
    if (focused === body || here) field.current?.focus();
    if (field.current && prompt.suggestion) {
      field.current.value = prompt.suggestion;
      field.current.setSelectionRange(0, prompt.suggestion.length);
    }
  }, [prompt]);

  const answer = (line: string | null) => {
    if (!field.current) return;
    field.current.value = "";
    field.current.closest<HTMLElement>(".cell-printed")?.focus({ preventScroll: true });
    prompt.answer(line);
  };
  return (
    <form
      class="cell-input"
      onSubmit={(event) => {
        event.preventDefault();
        answer(field.current?.value ?? "");
      }}
    >
      <input
        ref={field}
        aria-label={`Input: ${asked.slice(-200).trim().split("\n").at(-1)}`}
        placeholder="Type, then press Enter"
        autocomplete="off"
        autocapitalize="off"
        enterkeyhint="send"
        onKeyDown={(event) => {
          if (!event.ctrlKey || event.key !== "d") return;
          event.preventDefault();
          answer(null);
        }}
      />
    </form>
  );
}
