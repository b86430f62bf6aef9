/** What the page and the device model's frame say to each other. */

import type { Token } from "../run/events.ts";

/** As `builder/render/engine.py` writes it, or as a learner has added it. */
export interface Model {
  id: string;
  name: string;
  use: "chat" | "embedding" | "vision";
  /** Empty if it is not known. */
  licence: string;
  note: string;
  files: ModelFile[];
}

export interface ModelFile {
  /** Its name in storage. That is its SHA-256, if the file is pinned. */
  key: string;
  pinned: boolean;
  size: number;
  /** Where to fetch it, in order. A file from disk has none. */
  parts: { url: string; size: number }[];
}

export interface Listed extends Model {
  size: number;
  /** How many of its bytes this browser has. */
  kept: number;
  isWhole: boolean;
  /** The host that it comes from. Empty for a file from disk. */
  origin: string;
  /** An estimate of the bytes of memory that it needs. */
  memory: number;
  isAdded: boolean;
}

export interface Progress {
  stage: "waiting" | "downloading" | "copying" | "loading" | "reading" | "writing" | "embedding";
  /** In bytes, tokens or texts, as suits the stage. */
  done?: number;
  total?: number;
  secondsLeft?: number;
  /** The end of what the model has written so far. */
  text?: string;
}

/** A failure with a known cause. With no `next`, the request itself was at fault. */
export interface Failure {
  message: string;
  next?: string;
  detail?: string;
}

export interface Likely {
  token: Token;
  probability: number;
}

/** A request for llama.cpp, as `runner/engine_request.py` writes it. */
export interface ChatRequest {
  messages: { role: string; content?: unknown }[];
  tools?: unknown[];
  tool_choice?: string;
  continue_final_message?: boolean;
  add_generation_prompt?: boolean;
  images?: { mark: string; data: string[] };
}

/** Given to each of the frame's functions, ahead of the page's own arguments. */
export interface Call {
  signal: AbortSignal;
  show(progress: Progress): void;
  /** Sends a piece of the reply. */
  send(piece: object): void;
}

/** Each call has a message port of its own. Any message back along it cancels the call. */
export type Answer =
  { progress: Progress } | { piece: object } | { result: unknown } | { failure: Failure };
