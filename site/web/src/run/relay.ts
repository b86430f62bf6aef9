/** Carries a run's HTTP requests from the sandbox to the broker, and the replies back. */

import { createBroker } from "../keys/broker.ts";
import { deviceEndpoint } from "../keys/routes.ts";
import { PATIENCE_SECONDS, silenceOf } from "../keys/silence.ts";
import type { Ask } from "../sandbox/messages.ts";
import type { Listener } from "./events.ts";

type HttpAsk = Extract<Ask, { type: "fetch" | "read" | "close" }>;

interface Exchange {
  url: string;
  abort: AbortController;
  reader?: ReadableStreamDefaultReader<Uint8Array>;
}

/** `runner/http/broker.py` reads the answers. */
export class Relay {
  private broker;
  private exchanges = new Map<number, Exchange>();
  private opened = 0;
  /** The exchanges that have waited long for their server. */
  private silent = new Set<Exchange>();
  /** Changes whenever a question is put to the learner, and when it is answered. */
  private questions = { put: 0, answered: 0 };

  constructor(
    provider: string,
    private listener: Listener,
  ) {
    this.broker = createBroker({
      provider,
      confirm: async (question) => {
        this.questions.put++;
        const yes = await listener.confirm(question);
        this.questions.answered++;
        return yes;
      },
      show: (progress) => listener.event({ type: "device", progress }),
    });
  }

  async answer(ask: HttpAsk): Promise<unknown> {
    if (ask.type === "close") return this.close(ask.stream);
    const stream = ask.type === "read" ? ask.stream : this.opened++;
    const work = ask.type === "read" ? this.read(stream) : this.fetch(stream, ask);
    const stopWatching = this.watchForSilence(stream);
    const answer = await this.within(ask.timeout, work).finally(stopWatching);
    if (!("status" in answer || "bytes" in answer)) this.close(stream);
    return answer;
  }

  closeAll(): void {
    for (const stream of this.exchanges.keys()) this.close(stream);
  }

  private async fetch(stream: number, ask: Extract<Ask, { type: "fetch" }>): Promise<object> {
    const exchange: Exchange = { url: String(ask.url), abort: new AbortController() };
    this.exchanges.set(stream, exchange);
    const reply = await this.broker(
      {
        method: String(ask.method),
        url: String(ask.url),
        headers: Object.fromEntries(
          Object.entries(ask.headers).map(([name, value]) => [name.toLowerCase(), String(value)]),
        ),
        body: ask.body instanceof Uint8Array ? ask.body : null,
      },
      exchange.abort.signal,
    );
    if (!("status" in reply)) return { problem: reply };
    exchange.reader = reply.body.getReader();
    return { stream, status: reply.status, headers: reply.headers };
  }

  private async read(stream: number): Promise<object> {
    try {
      const bytes = (await this.exchanges.get(stream)?.reader?.read())?.value;
      return bytes ? { bytes } : { end: true };
    } catch {
      return { cut: true };
    }
  }

  private close(stream: number): void {
    this.exchanges.get(stream)?.abort.abort();
    this.exchanges.delete(stream);
  }

  /** Returns the function to call when the wait is over, which takes any advice away again. */
  private watchForSilence(stream: number): () => void {
    const exchange = this.exchanges.get(stream);
    // The device model shows its own progress.
    if (!exchange || deviceEndpoint(exchange.url)) return () => {};
    const tell = () => {
      const words = [...this.silent].map(({ url }) => silenceOf(url))[0];
      this.listener.event({ type: "silence", advice: words && `${words.message} ${words.next}` });
    };
    const cancel = this.after(PATIENCE_SECONDS, () => {
      this.silent.add(exchange);
      tell();
    });
    return () => {
      cancel();
      if (this.silent.delete(exchange)) tell();
    };
  }

  private within(seconds: number | null, work: Promise<object>): Promise<object> {
    if (seconds === null) return work;
    return new Promise((resolve, reject) => {
      const cancel = this.after(seconds, () => resolve({ timeout: true }));
      work.then(resolve, reject).finally(cancel);
    });
  }

  /**
   * A timer that starts again if the learner was asked something, since their time does not count
   * against the server. Returns the function that cancels it.
   */
  private after(seconds: number, action: () => void): () => void {
    let timer: ReturnType<typeof setTimeout>;
    const arm = () => {
      const { answered } = this.questions;
      const expire = () => (this.questions.put > answered ? arm() : action());
      timer = setTimeout(expire, Math.min(seconds * 1000, 2 ** 31 - 1));
    };
    arm();
    return () => clearTimeout(timer);
  }
}
