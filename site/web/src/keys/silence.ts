/** What to say about a server that has been asked and sends nothing. A browser waits for minutes. */

import { site } from "../site.ts";
import { isNearby } from "./pasted.ts";
import { baseUrlOf } from "./store.ts";

/** Advice is shown after this long. The request goes on, since a sound model can take longer. */
export const PATIENCE_SECONDS = 30;

export function silenceOf(address: string, seconds = PATIENCE_SECONDS) {
  const url = new URL(address);
  return { message: `${url.host} has sent nothing for ${seconds} seconds.`, next: adviceFor(url) };
}

function adviceFor(url: URL): string {
  if (isNearby(url)) {
    return "A local model can take minutes to load. If the browser asks for local network access, allow it. If the server's log shows no progress, restart the server.";
  }
  const isProvider = Object.keys(site.providers).some((id) =>
    url.href.startsWith(`${baseUrlOf(id)}/`),
  );
  return isProvider
    ? "A busy server or a model that reasons can take that long. If it lasts, check your connection or choose another model."
    : "If it lasts, check the address and your connection.";
}
