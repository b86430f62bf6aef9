/** What `builder/render/engine.py` tells this frame. Addresses are relative to the frame. */

import type { ChatRequest, Model } from "./protocol.ts";

interface Config {
  models: Model[];
  /** The first request of each example, by the id of its cell. */
  prompts: Record<string, ChatRequest>;
}

export const config: Config = JSON.parse(document.getElementById("config")?.textContent ?? "");
