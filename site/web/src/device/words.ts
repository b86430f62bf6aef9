/** The device model's sizes and progress, in words. */

import type { Listed, Progress } from "../engine/protocol.ts";
import { count, number } from "../ui/words.ts";

export function size(bytes: number): string {
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)}\u00a0MB` : `${(bytes / 1e9).toFixed(1)}\u00a0GB`;
}

function timeLeft(seconds?: number): string {
  if (!seconds || !Number.isFinite(seconds)) return "";
  const amount = seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
  return `, about ${amount} left`;
}

export const STAGES: Record<Progress["stage"], string> = {
  waiting: "Waiting for another tab",
  downloading: "Downloading the model",
  copying: "Copying the model",
  loading: "Loading the model",
  reading: "Reading the prompt",
  writing: "Writing",
  embedding: "Embedding",
};

export function progressText({ stage, done = 0, total, secondsLeft }: Progress): string {
  if (stage === "writing") return `${STAGES[stage]}: ${count(done, "token")}`;
  if (!total) return STAGES[stage];
  let amount = `${size(done)} of ${size(total)}`;
  if (stage === "reading") amount = `${number(done)} of ${count(total, "token")}`;
  if (stage === "embedding") amount = `${number(done)} of ${count(total, "text")}`;
  return `${STAGES[stage]}: ${amount}${timeLeft(secondsLeft)}`;
}

/** What to know before downloading it. */
export function factsOf(model: Listed): string {
  const from = model.origin === location.host ? "this site" : model.origin || "your disk";
  const licence = model.licence && `Licence: ${model.licence}.`;
  return `${size(model.size)} from ${from}. Needs about ${size(model.memory)} of memory. ${licence}`;
}

/** Browsers round this figure down to a power of two, and only some give it. */
export function memoryWarning(model: Listed): string {
  const { deviceMemory = Infinity } = navigator as { deviceMemory?: number };
  if (model.memory < deviceMemory * 0.4e9) return "";
  return `This device has about ${deviceMemory} GB of memory, which may be too little.`;
}
