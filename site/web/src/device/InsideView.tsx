/** What no hosted API shows: the prompt and the reply as tokens, and what else was likely. */

import { useEffect, useRef, useState } from "preact/hooks";
import styles from "../../styles/device-inside.css" with { type: "text" };
import { failureOf } from "../engine/fault.ts";
import type { Failure } from "../engine/protocol.ts";
import type { Inside, Token } from "../run/events.ts";
import { CopyButton } from "../ui/CopyButton.tsx";
import { addStyles } from "../ui/styles.ts";
import { count, duration, number } from "../ui/words.ts";
import { call } from "./frame.ts";

addStyles(styles);

const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

const textOf = (tokens: Token[]) => tokens.map(({ text }) => text).join("");
const quoted = ({ text, bytes }: Token) => (bytes ? `"${bytes}"` : JSON.stringify(text));

/** The engine's answer, once it has come. `ask` is called again when `key` changes. */
function useEngine<T>(key: unknown, ask: (signal: AbortSignal) => Promise<T>) {
  const [answer, setAnswer] = useState<{ value?: T; failure?: Failure }>({});
  useEffect(() => {
    const abort = new AbortController();
    setAnswer({});
    ask(abort.signal).then(
      (value) => setAnswer({ value }),
      (error) => abort.signal.aborted || setAnswer({ failure: failureOf(error) }),
    );
    return () => abort.abort();
  }, [key]);
  return answer;
}

/** `clean` hides any keys in a text. */
export function InsideView({ inside, clean }: { inside: Inside; clean(text: string): string }) {
  const { model, cached, read } = inside;
  const prompt = clean(inside.prompt);
  const raw = clean(textOf(inside.written));
  const written = raw === textOf(inside.written) ? inside.written : [{ text: raw }];
  const split = useEngine(prompt, (signal) => call({ signal }, "tokensOf", model, prompt));
  // An image is many tokens that stand for no text.
  const isExact = split.value?.length === cached + read;
  const where = inside.hardware === "gpu" ? "the GPU" : count(inside.threads, "thread");
  return (
    <div class="inside" data-testid="inside">
      <div class="inside-head">
        <strong>The prompt, as the model read it</strong>
        <CopyButton compact label="Copy the prompt" text={() => prompt} />
      </div>
      <p>
        {count(cached + read, "token")}. It remembered {number(cached)}, and read {number(read)} in{" "}
        {duration(inside.readingMs)} on {where}.{" "}
        {split.failure && `${split.failure.message} ${split.failure.next ?? ""}`}
        {split.value && !isExact && "Some of them are not text, or are hidden here."}
      </p>
      <Tokens name="prompt" model={model} before="" tokens={split.value} text={prompt} />
      <div class="inside-head">
        <strong>What it wrote, before that was parsed</strong>
        <CopyButton compact label="Copy what it wrote" text={() => raw} />
      </div>
      <p>
        {count(inside.written.length, "token")} in {duration(inside.writingMs)}.
      </p>
      <Tokens name="reply" model={model} before={prompt} tokens={written} text={raw} />
    </div>
  );
}

interface TokensProps {
  name: string;
  model: string;
  /** The text that came before the first token. */
  before: string;
  /** Until they are known, `text` is shown whole. */
  tokens?: Token[];
  text: string;
}

function Tokens({ name, model, before, tokens, text }: TokensProps) {
  const [picked, pick] = useState<number>();
  const first = before ? 0 : 1; // Nothing is expected before there is any text.
  const move = (to: number) => tokens && pick(Math.max(first, Math.min(to, tokens.length - 1)));
  const onKeyDown = (event: KeyboardEvent) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    move((picked ?? -1) + step);
  };
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [picked]);
  const actual = tokens?.[picked ?? -1];
  let below = tokens && (
    <p>Pick a token, or use the arrow keys, to see what else was likely there.</p>
  );
  if (actual && /^\\x[89AB]/.test(actual.bytes ?? "")) {
    below = <p>This token is in the middle of a character. Pick the one that begins it.</p>;
  } else if (actual) {
    below = (
      <Others model={model} text={before + textOf(tokens.slice(0, picked))} actual={actual} />
    );
  }
  return (
    <>
      <div
        ref={list}
        class="inside-tokens"
        role="listbox"
        aria-label={`Tokens of the ${name}`}
        aria-orientation="horizontal"
        tabIndex={0}
        data-testid={`inside-${name}`}
        onKeyDown={onKeyDown}
      >
        {tokens?.map((token, index) => (
          // biome-ignore lint/a11y: the list as a whole takes the keyboard.
          <span
            role="option"
            aria-label={quoted(token)}
            aria-selected={index === picked}
            onClick={() => move(index)}
          >
            {token.bytes ?? token.text}
          </span>
        )) ?? text}
      </div>
      <div aria-live="polite">{below}</div>
    </>
  );
}

function Others({ model, text, actual }: { model: string; text: string; actual: Token }) {
  const { value, failure } = useEngine(text, (signal) =>
    call({ signal }, "likelyAfter", model, text),
  );
  if (failure) return <p>{`${failure.message} ${failure.next ?? ""}`}</p>;
  if (!value) return <p>The model is reading up to {quoted(actual)}…</p>;
  return (
    <table class="inside-likely" data-testid="inside-likely">
      <caption>The likeliest tokens in the place of {quoted(actual)}</caption>
      <tbody>
        {value.map(({ token, probability }) => (
          <tr data-actual={quoted(token) === quoted(actual) || undefined}>
            <th scope="row">{quoted(token)}</th>
            <td>
              <meter value={probability} aria-hidden="true" />
            </td>
            <td>{probability < 0.0001 ? "under 0.01%" : percent.format(probability)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
