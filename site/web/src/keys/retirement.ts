import type { Provider } from "../site.ts";

/** The day on which a model stops answering. A dated id goes with its plain one. */
export function retirementOf(provider: Provider, model: string): string | undefined {
  const plain = model.replace(new RegExp(provider.version_pattern), "");
  return Object.hasOwn(provider.retired, plain) ? provider.retired[plain] : undefined;
}

export function isRetired(provider: Provider, model: string): boolean {
  const day = retirementOf(provider, model);
  return day !== undefined && new Date(day) <= new Date();
}
