/** What the learner typed for `input()`, kept so that a fork need not ask again. */

export class Typing {
  /** Each line, with how many steps came before it. */
  #lines: { line: string; steps: number }[] = [];
  /** Lines from after the fork. The questions may differ now, so they are only offered. */
  #later: string[] = [];

  get lines(): string[] {
    return this.#lines.map(({ line }) => line);
  }

  get suggestion(): string | undefined {
    return this.#later[0];
  }

  add(line: string | null, steps: number): void {
    if (line !== null) this.#lines.push({ line, steps });
    this.#later.shift();
  }

  forkedAt(step: number): Typing {
    const fork = new Typing();
    fork.#lines = this.#lines.filter(({ steps }) => steps < step);
    fork.#later = [...this.lines.slice(fork.#lines.length), ...this.#later];
    return fork;
  }
}
