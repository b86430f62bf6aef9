/** The header's Settings button. The dialog itself is loaded when it is first wanted. */

import { pageEffect } from "../page/lifetime.ts";
import { site } from "../site.ts";
import { withCode } from "../ui/on-demand.ts";
import { chosenProvider, isReady, providerOf } from "./store.ts";

/** Opens Settings at a provider, without choosing it. */
export function openSettings(providerId = ""): void {
  const usual = chosenProvider() === "practice" ? site.defaultProvider : chosenProvider();
  // The id can come from a problem, which code in a cell can make up.
  const id = Object.hasOwn(site.providers, providerId) ? providerId : usual;
  withCode(import("./dialog/Settings.tsx"), ({ showSettings }) => showSettings(id));
}

function showChoice(): void {
  const id = chosenProvider();
  for (const label of document.querySelectorAll("[data-provider-label]")) {
    label.textContent = providerOf(id).name + (isReady(id) ? "" : ": no key");
  }
}

export function mountSettings(): void {
  pageEffect(showChoice);
  for (const button of document.querySelectorAll("[data-open-settings]")) {
    button.addEventListener("click", () => openSettings());
  }
}
