/** What a cell knows and does. Its components only draw this. */

import { signal } from "@preact/signals-core";
import type { Decision } from "../debugger/plan.ts";
import { chosenProvider } from "../keys/store.ts";
import { canBlock } from "../run/index.ts";
import { prepare } from "../run/prepare.ts";
import { type Copy, copies, copyOf, keepReplaced, replacedIn } from "../work/copies.ts";
import { Draft } from "./draft.ts";
import { type Debug, Execution } from "./execution.ts";
import { importsIn } from "./model/source.ts";
import { type File, jobOf, type Program } from "./program.ts";

const NOT_UNDONE =
  "Some files have changed since, and were left alone. Your work has the old code.";

export class Controller {
  readonly #revision = signal(0);
  readonly draft: Draft;
  /** The latest run. */
  execution?: Execution;
  /** The provider of the latest run, if the learner picked one for that run alone. */
  standIn?: string;
  tab: string;
  collapsed: boolean;
  fullScreen = false;
  /** A line for the editor to select. */
  target?: { line: number };
  /** The last change that the cell made to the code, until the learner types again. */
  change?: { message: string; undo?: () => void; dismiss?: () => void };
  /** Answers for `input()`, a line each, in browsers that cannot ask during a run. */
  answers = "";
  /** Code from a link keeps to the practice model until its recipient chooses otherwise. */
  practiceOnly: boolean;
  /** Set when Step is pressed in a browser that cannot pause Python. */
  cannotStep = false;

  constructor(
    readonly figure: HTMLElement,
    program: Program,
    readonly shared = false,
  ) {
    this.draft = new Draft(program);
    this.tab = program.active;
    this.collapsed = program.collapsed;
    this.practiceOnly = shared;
    figure.dataset.state = "idle";
    this.#resumeUndo();
  }

  get program(): Program {
    return this.draft.program;
  }

  get provider(): string {
    return this.practiceOnly ? "practice" : chosenProvider();
  }

  get busy(): boolean {
    return this.execution !== undefined && !this.execution.outcome;
  }

  /** A component that calls this draws again whenever the cell or its run changes. */
  watch(): number {
    return this.#revision.value;
  }

  changed(): void {
    this.#revision.value = this.#revision.peek() + 1;
  }

  update(
    values: Partial<
      Pick<this, "tab" | "collapsed" | "fullScreen" | "target" | "change" | "practiceOnly">
    >,
  ): void {
    Object.assign(this, values);
    this.changed();
  }

  prepare(): void {
    if (this.busy) return;
    prepare(importsIn(this.#job(this.provider).files), this.provider);
    if (this.provider !== "device") return;
    import("../device/prepare.ts").then(
      ({ prepareModel }) => prepareModel(this.program.id),
      () => {}, // Run tries again, and reports it.
    );
  }

  run(standIn?: string): void {
    if (this.busy) return;
    this.#start(standIn);
  }

  /** Also ends a run that is still going, such as a chat that waits for its next line. */
  runAgain(standIn?: string): void {
    this.stop();
    this.#start(standIn);
  }

  /** Starts a run that pauses before each model request or, at a pause, sends that request. */
  step(): void {
    const pause = this.execution?.pause;
    if (pause && !pause.difference) pause.decide({ move: { type: "send" }, stepping: true });
    else if (this.busy) return;
    else if (canBlock) this.#start(undefined, { plan: { stepping: true } });
    else {
      this.cannotStep = true;
      this.changed();
    }
  }

  /** Runs the code as it is now, replaying the latest run up to `step`, whose reply changes. */
  fork(step: number, { move, stepping }: Decision): void {
    const parent = this.execution;
    if (!parent) return;
    this.stop();
    const fork = { step, move, recordings: parent.steps.recordings };
    this.#start(this.standIn, { plan: { stepping, fork }, parent });
  }

  leaveFork(): void {
    this.stop();
    this.execution = this.execution?.debug?.parent ?? this.execution;
    this.#showState();
  }

  stop(): void {
    if (this.busy) this.execution?.stop();
  }

  edit(name: string, text: string): void {
    this.update({ change: undefined });
    this.draft.edit(name, text);
  }

  /** Changes the code on the learner's behalf. What they wrote is kept, and Undo brings it back. */
  rewrite(files: File[], message: string, reason = "Before the cell replaced it"): void {
    const before = this.#copy(reason);
    const wasEdited = this.draft.edited.length > 0;
    const code = this.draft.fingerprint;
    const restore = this.draft.replace(files);
    // A second press changes nothing, and must not take the place of the first one's Undo.
    if (this.draft.fingerprint === code && this.change) return;
    const undo = { message, code: this.draft.fingerprint };
    const isLost = wasEdited && undo.code !== code;
    const kept = isLost ? keepReplaced(this.program.id, { ...before, undo }) : undefined;
    this.#offerUndo(message, restore, kept);
  }

  reset(): void {
    if (this.draft.edited.length)
      this.rewrite(this.draft.originals, "The original code is back.", "Before Reset");
    else if (!this.change)
      this.update({ change: { message: "This is already the original code." } });
  }

  goTo(file: string, line: number): void {
    this.update({ tab: file, collapsed: false, target: { line } });
  }

  /** For a button that is about to vanish, and would take the keyboard's place with it. */
  focusBar(): void {
    this.figure.querySelector<HTMLElement>(".cell-bar")?.focus({ preventScroll: true });
  }

  close(): void {
    this.stop();
    this.execution = undefined;
  }

  #copy(reason: string): Copy {
    const copy = copyOf({ ...this.program, files: this.draft.files }, reason);
    return { ...copy, fromLink: this.shared };
  }

  /** `kept` names the copy of the replaced code, if there is one. */
  #offerUndo(message: string, restore: () => void, kept?: string): void {
    const undo = () => {
      restore();
      const copy = kept && copies.read(kept);
      const isBack = !copy || this.draft.holds(copy.files);
      if (copy && isBack) copies.remove(kept);
      this.update({ change: isBack ? undefined : { message: NOT_UNDONE, dismiss } });
    };
    const dismiss = () => {
      const copy = kept && copies.read(kept);
      if (copy) copies.write(kept, { ...copy, undo: undefined });
      this.update({ change: undefined });
    };
    this.update({ change: { message, undo, dismiss } });
  }

  /** After a reload, Undo is offered again if the code is still as the cell left it. */
  #resumeUndo(): void {
    const [name, copy] = replacedIn(this.program.id)[0] ?? [];
    if (copy?.undo?.code !== this.draft.fingerprint) return;
    const restore = () => this.draft.replace(copy.files);
    this.#offerUndo(copy.undo.message, restore, name);
  }

  #start(standIn?: string, debug?: Debug): void {
    this.standIn = standIn;
    this.cannotStep = false;
    if (!this.change?.undo) this.change = undefined;
    const job = this.#job(standIn ?? this.provider);
    this.execution = new Execution(job, () => this.#showState(), debug);
    this.#showState();
  }

  #job(provider: string) {
    const inputs = this.answers ? this.answers.replace(/\n$/, "").split("\n") : undefined;
    const { entry, uploads } = this.program;
    return { ...jobOf(entry, this.draft.files, provider), uploads, inputs };
  }

  #showState(): void {
    if (this.execution) this.figure.dataset.state = this.execution.state;
    this.changed();
  }
}
