/** Answers a run's requests to the device model. `runner/http/device.py` reads the stream. */

import { Fault, failureOf } from "../engine/fault.ts";
import type { Call, ChatRequest, Listed } from "../engine/protocol.ts";
import { modelOf } from "../keys/store.ts";
import type { BrokerOptions, HttpReply } from "../run/http.ts";
import { call } from "./frame.ts";
import { stopPreparing } from "./prepare.ts";

type Body = ChatRequest & { input: string[] };

/** Serves one run. */
export class DeviceServer {
  /** By model, so that retries and concurrent requests share one question and its answer. */
  #consents = new Map<string, Promise<boolean>>();

  constructor(private run: BrokerOptions) {}

  reply(endpoint: string, body: Uint8Array | null, signal: AbortSignal): HttpReply {
    const { show = () => {} } = this.run;
    const start = async (stream: ReadableStreamDefaultController<Uint8Array>) => {
      const send = (event: object) =>
        stream.enqueue(new TextEncoder().encode(`data: ${JSON.stringify(event)}\n\n`));
      try {
        const request = JSON.parse(new TextDecoder().decode(body ?? undefined));
        await this.#answer({ signal, send, show }, endpoint, request);
      } catch (error) {
        const failure = failureOf(error);
        const problem = { type: "problem", kind: "device", provider: "device", ...failure };
        send(failure.next ? { problem } : { refusal: failure.message });
      }
      show(undefined);
      stream.close();
    };
    // Nothing can be read until `start` has returned, so it must not be waited for.
    const stream = new ReadableStream({ start: (controller) => void start(controller) });
    return { status: 200, headers: { "content-type": "text/event-stream" }, body: stream };
  }

  async #answer(asked: Call, endpoint: string, request: Body): Promise<void> {
    stopPreparing();
    let use: Listed["use"] = request.images ? "vision" : "chat";
    if (endpoint === "embeddings") use = "embedding";
    const { models } = await call(asked, "survey");
    const id = use === "chat" ? modelOf("device") : models.find((it) => it.use === use)?.id;
    const model = models.find((model) => model.id === id);
    if (!model?.isWhole && !model?.origin) {
      const message = `This browser does not have the device model “${id}”.`;
      throw new Fault({ message, next: "Choose a model in Settings." });
    }
    if (!model.isWhole) await this.#download(asked, model);
    if (use === "embedding") await call(asked, "embed", model.id, request.input);
    else await call(asked, "chat", model.id, request);
  }

  async #download(asked: Call, model: Listed): Promise<void> {
    const consent = this.#consents.get(model.id) ?? this.run.confirm({ type: "download", model });
    this.#consents.set(model.id, consent);
    if (!(await consent)) {
      const message = `${model.name} has not been downloaded.`;
      throw new Fault({
        message,
        next: "Download it in Settings, or run a cell and agree to the download.",
      });
    }
    await call(asked, "download", model.id);
  }
}
