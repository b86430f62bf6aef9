/** What the page tells the debugger. `runner/tasks/debug` is the other side. */

import type { Recording } from "../trace/steps.ts";

export type Fault = "rate_limit" | "timeout" | "malformed" | "unknown_tool";

export interface Written {
  type: "write";
  text: string;
  calls: { name: string; arguments: string }[];
  /** For ReAct, where the reply is put under the protocol's labels unless it is `verbatim`. */
  thought?: string;
  verbatim?: boolean;
}

/** What answers a request. `replay` is for one that has diverged from the earlier run's. */
export type Move = { type: "send" | "replay" } | { type: "fault"; fault: Fault } | Written;

export interface Decision {
  move: Move;
  /** Whether the next request pauses. */
  stepping: boolean;
}

export interface Plan {
  stepping: boolean;
  /** `move` takes the place of the reply to `step`. */
  fork?: { step: number; move: Move; recordings: Recording[] };
}
