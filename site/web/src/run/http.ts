/** How HTTP crosses from the sandbox to the broker and back. */

import type { Progress } from "../engine/protocol.ts";
import type { Problem, Question } from "./events.ts";

export interface HttpRequest {
  method: string;
  url: string;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer> | null;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string>;
  body: ReadableStream<Uint8Array>;
}

/** Serves one run. A request that was refused or got no reply resolves to its problem. */
export type Broker = (request: HttpRequest, signal: AbortSignal) => Promise<HttpReply | Problem>;

export interface BrokerOptions {
  /** The provider of this run. With `practice`, no key is ever attached. */
  provider: string;
  confirm(question: Question): Promise<boolean>;
  /** Says what the device model is doing. */
  show?(progress: Progress | undefined): void;
}
