/** What a run tells the page. Most events come from the sandbox, so they are only text. */

import type { Listed, Progress } from "../engine/protocol.ts";
import type { Format } from "../site.ts";

export type RunEvent =
  | { type: "queued" }
  | { type: "loading"; loaded: number; total: number }
  /** Comes again after each wait for a download. */
  | { type: "started" }
  | { type: "output"; stream: "stdout" | "stderr"; text: string }
  /** The program printed faster than a page can show, and this many characters were left out. */
  | { type: "skipped"; characters: number }
  /** The value of the program's final expression. */
  | { type: "value"; text: string }
  | Traceback
  | Problem
  /** A per-minute limit is being waited out. The wait ends by itself. */
  | { type: "countdown"; seconds: number; message: string }
  /** From the page: a server has sent nothing for a while. With no advice, that wait is over. */
  | { type: "silence"; advice?: string }
  /** From the page: what the device model is doing, or that it has finished. */
  | { type: "device"; progress?: Progress }
  | ModelRequest
  | ModelReply;

export interface Traceback {
  type: "traceback";
  name: string;
  message: string;
  /** The learner's own frames, outermost first. `file` is a key of `Job.files`. */
  frames: { file: string; line: number; function: string; text: string }[];
  /** The whole traceback, as Python prints it. */
  detail: string;
}

/** A failure with a known cause. `message` names the cause and `next` the next step. */
export interface Problem {
  type: "problem";
  kind:
    | "bad_key"
    | "no_key"
    | "browser_forbidden"
    | "no_credit"
    | "daily_limit"
    | "rate_limit"
    | "unknown_model"
    | "context_too_long"
    | "bad_request"
    | "server_error"
    | "offline"
    | "cors"
    | "unreachable"
    | "refused"
    | "unsupported"
    | "device"
    | "load_failed"
    | "crashed";
  message: string;
  next: string;
  detail?: string;
  provider?: string;
  /** The model that the request named. */
  model?: string;
  /** A key of `site.guides`. */
  guide?: string;
}

/** One entry of a conversation, the same in every wire format. */
export interface Part {
  kind: "system" | "user" | "assistant" | "thought" | "tool_call" | "tool_result";
  /** For a tool call, its arguments as JSON. */
  text: string;
  /** The tool's name and the call's id, for calls and results. */
  name?: string;
  id?: string;
}

export interface ModelRequest {
  type: "request";
  /** Counts from 1 in each run. */
  id: number;
  provider: string;
  format: Format;
  model: string;
  url: string;
  tools: { name: string; description: string; parameters: unknown }[];
  /** Whether the prompt describes those tools, and asks for calls as ReAct text. */
  react?: boolean;
  /** How many parts the conversation has, and those that no earlier request or reply held. */
  parts: number;
  added: Part[];
  /** The exact body is the first `shared` code points of the previous request's, then `rest`. */
  body: { shared: number; rest: string };
}

export interface ModelReply {
  type: "reply";
  id: number;
  /** 0 when no reply came. */
  status: number;
  milliseconds: number;
  parts: Part[];
  /** Why the reply is no answer, when it is not one. */
  error?: string;
  tokens?: { input: number; output: number };
  /** In US dollars. Absent when the price is unknown. */
  cost?: number;
  /** The exact body: JSON, or server-sent events. */
  body: string;
  /** Empty unless the debugger answered, and the request was never sent. */
  marks?: Mark[];
  /** What made a reply of the practice model. */
  source?: Source;
  /** Only from the device model. */
  inside?: Inside;
  /** What else a fork needs to give this reply, or this lack of one, again. */
  headers?: Record<string, string>;
  timedOut?: boolean;
}

export interface Token {
  /** A character that takes several tokens is in the text of the last of them. */
  text: string;
  /** Set if it holds only part of a character. Those bytes are written as in `\xE6`. */
  bytes?: string;
}

export interface Inside {
  model: string;
  hardware: "cpu" | "gpu";
  threads: number;
  /** The text that the chat template made of the request. */
  prompt: string;
  /** How many of the prompt's tokens were remembered from before, and how many had to be read. */
  cached: number;
  read: number;
  readingMs: number;
  /** Each token that it wrote, before any was parsed as a tool call. */
  written: Token[];
  writingMs: number;
}

/** `name` is the script's file, or the built-in rule. With `none`, the model had no rule. */
export interface Source {
  kind: "script" | "built_in" | "none";
  name: string;
  line: number;
}

/** `stale` is replayed although its request has changed. `forked` is a fork's changed reply. */
export type Mark = "written" | "injected" | "replayed" | "stale" | "forked";

/** The debugger holds this step's request until the learner decides what answers it. */
export interface Pause {
  step: number;
  difference?: Difference;
}

/** The first thing in a fork's request that is not as it was in `step` of the earlier run. */
export interface Difference {
  step: number;
  what: string;
  before: string;
  after: string;
  /** Whether the recorded reply has a form that this request can read. */
  replayable: boolean;
}

/** Something that the run waits for the learner to decide. */
export type Question =
  /** With `redirect`, the host has sent the request on to an address that a page cannot see. */
  | { type: "host"; host: string; method: string; url: string; redirect?: true }
  | { type: "more_requests"; made: number; more: number; provider: string }
  | { type: "download"; model: Listed };

export interface Job {
  /** What the debugger should do, as in `debugger/plan.ts`. Without it, none is loaded. */
  debug?: object;
  /** File names, which may have folders, and their text. */
  files: Record<string, string>;
  entry: string;
  provider: string;
  /** Answers for `input()`, used up before the learner is asked. */
  inputs?: string[];
  /** Data files, by name, in base64. */
  uploads?: Record<string, string>;
}

/** The page's side of a run. A pending promise is dropped when the run ends. */
export interface Listener {
  event(event: RunEvent): void;
  /** The prompt has already been sent as output. `null` is the end of input. */
  input(prompt: string): Promise<string | null>;
  confirm(question: Question): Promise<boolean>;
  pause?(pause: Pause): Promise<object>;
}

export type Outcome =
  | { state: "done" | "stopped" }
  /** `exitCode` is set when the program itself called `sys.exit`. */
  | { state: "error"; exitCode?: number };

export interface Run {
  stop(): void;
  finished: Promise<Outcome>;
}
