/** What the panel knows and does. The conversation lasts as long as the tab. */

import { signal } from "@preact/signals-core";
import { withoutKeys } from "../keys/secrets.ts";
import { chosenProvider, isReady, modelOf } from "../keys/store.ts";
import { forThisPage, onLeave } from "../page/lifetime.ts";
import { fits } from "../run/untrusted.ts";
import { site } from "../site.ts";
import { throttled } from "../ui/throttled.ts";
import { ask, type Turn } from "./ask.ts";
import { currentCell } from "./cells.ts";
import { cleaned, workspaceOf } from "./workspace.ts";

export const LONGEST_QUESTION = 8000;

/** The provider that can answer now. With `practice`, questions only search the course. */
export function tutorProvider(): string {
  const id = chosenProvider();
  return isReady(id) && modelOf(id) ? id : "practice";
}

export class Conversation {
  /** The format's version is in the name, so what another version saved is never read or changed. */
  readonly #item = `py_agent:${site.course}:tutor:1:${new URL(".", location.href).pathname}`;
  readonly turns = signal<Turn[]>([]);
  /** The question that is being typed. */
  readonly draft = signal("");
  /** The part of the draft that "Ask about this error" typed. */
  #offered = "";
  /** Whether storage refused the conversation, so that leaving the page would lose it. */
  readonly unsaved = signal(false);
  stop = () => {};
  #redrawSoon = throttled(() => this.#redraw());

  constructor() {
    this.#load();
    addEventListener("pagehide", () => this.#save(), forThisPage());
    onLeave(() => {
      this.stop();
      this.#save();
    });
  }

  get busy(): boolean {
    return this.turns.value.at(-1)?.state === "running";
  }

  type(draft: string): void {
    this.draft.value = draft;
  }

  /** Types a question in place of the last one offered. What the learner typed stays. */
  offer(question: string): void {
    const own = this.draft.value.replace(this.#offered, "").trim();
    this.#offered = question;
    this.type(own ? `${own}\n\n${question}` : question);
  }

  /** Asks the draft. */
  submit(): void {
    const question = this.draft.value.trim();
    if (this.busy || !question || question.length > LONGEST_QUESTION) return;
    this.draft.value = this.#offered = "";
    this.ask(question);
  }

  /** Asks the last question again, of whichever provider is chosen now. */
  retry(): void {
    const last = this.turns.value.at(-1);
    if (!last || this.busy) return;
    this.turns.value = this.turns.value.slice(0, -1);
    this.ask(last.question);
  }

  ask(text: string): void {
    if (this.busy) return;
    const provider = tutorProvider();
    const cell = currentCell.value;
    const [question = ""] = cleaned(cell, [text]);
    const context = {
      workspace: cell && provider !== "practice" ? workspaceOf(cell) : "",
      earlier: this.turns.value
        .filter(({ answer }) => answer.trim())
        .map(({ question, answer }) => ({ question, answer })),
    };
    const model = modelOf(provider);
    const turn: Turn = { question, provider, model, state: "running", answer: "", searches: [] };
    this.turns.value = [...this.turns.value, turn];
    this.stop = ask(turn, context, () => (this.busy ? this.#redrawSoon() : this.#save()));
    this.#save();
  }

  clear(): void {
    this.stop();
    this.turns.value = [];
    this.#save();
  }

  #save(): void {
    // Each `sent` holds the whole lesson, which would soon fill the storage.
    const turns = this.turns.value.map(
      ({ sent, countdown, silence, progress, loading, ...turn }) => ({
        ...turn,
        state: turn.state === "running" ? "stopped" : turn.state,
      }),
    );
    try {
      const saved = { draft: withoutKeys(this.draft.value), offered: this.#offered, turns };
      sessionStorage.setItem(this.#item, JSON.stringify(saved));
      this.unsaved.value = false;
    } catch {
      this.unsaved.value = true;
    }
    this.#redraw();
  }

  /** An answer grows in place, which a signal cannot see. */
  #redraw(): void {
    this.turns.value = [...this.turns.value];
  }

  #load(): void {
    try {
      const saved = JSON.parse(sessionStorage.getItem(this.#item) ?? "null");
      const turn = { question: "string", answer: "string", provider: "string" } as const;
      if (!fits(saved, { draft: "string", turns: [{ ...turn, searches: ["string"] }] })) return;
      this.draft.value = saved.draft;
      this.#offered = String(saved.offered ?? "");
      this.turns.value = saved.turns;
    } catch {
      // Storage is blocked or the item is damaged, so there is nothing to bring back.
    }
  }
}
