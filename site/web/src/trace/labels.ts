/** Where a reply came from, in words. */

import { nameOf } from "../cell/model/providers.ts";
import { standsIn } from "../keys/store.ts";
import { has, isModels, isScripted, type Step } from "./steps.ts";

/** The model that answered, or will. Nothing if the learner did. */
export function modelOf(step: Step): string {
  const { provider, model } = step.request;
  if (!isModels(step)) return "";
  // A stand-in answers whichever model the code names.
  const answering = standsIn(provider) ? step.reply?.inside?.model : model;
  return answering ? `${nameOf(provider)} · ${answering}` : nameOf(provider);
}

export function tagsOf(step: Step): string[] {
  return [
    has(step, "replayed") && "replayed",
    has(step, "written") && "written by you",
    has(step, "injected") && "injected",
    isScripted(step) && "scripted",
  ].filter((tag) => tag !== false);
}

/** Who gave a run's replies, for the line above its output. */
export function sourcesOf(steps: Step[]): string[] {
  const source = (step: Step) => {
    if (isScripted(step)) return "scripted replies";
    return tagsOf(step)[0] ?? nameOf(step.request.provider);
  };
  return [...new Set(steps.map(source))];
}
