/** Questions that a cell asks of the provider table. */

import { isRetired, retirementOf } from "../../keys/retirement.ts";
import { type Format, site } from "../../site.ts";

export function nameOf(id: string): string {
  return site.providers[id]?.name ?? id;
}

/** Its name in the middle of a sentence, such as "Gemini" or "the device model". */
export function inSentence(id: string): string {
  return site.providers[id]?.needs_key === false ? `the ${nameOf(id).toLowerCase()}` : nameOf(id);
}

export function speaks(id: string, format: Format): boolean {
  return site.providers[id]?.formats.includes(format) ?? false;
}

/** The provider that has retired this model, and when. */
export function retirement(model: string): { provider: string; date: string } | undefined {
  const id = model.replace(/^.*\//, "");
  const provider = Object.values(site.providers).find((provider) => isRetired(provider, id));
  return provider && { provider: provider.id, date: retirementOf(provider, id) ?? "" };
}

/** Whether the id has the look of this provider's models. A provider with no pattern takes any. */
export function couldServe(id: string, model: string): boolean {
  return new RegExp(site.providers[id]?.model_pattern ?? "").test(model);
}

/** Whether the id is one that a maker of models would give, such as `claude-haiku-5-5`. */
export function isMakersModel(model: string): boolean {
  const id = model.replace(/^[\w-]+\//, "");
  return Object.values(site.providers).some(
    (provider) => provider.model_pattern.startsWith("^") && couldServe(provider.id, id),
  );
}
