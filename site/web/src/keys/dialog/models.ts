/** A provider's live list of models. Reading it costs nothing and needs no Python. */

import type { Provider } from "../../site.ts";
import { ANTHROPIC_VERSION, createBroker } from "../broker.ts";
import { isRetired } from "../retirement.ts";
import { baseUrlOf } from "../store.ts";

/** The lists do not say what each model does, but these names mark the ones that cannot chat. */
const NOT_FOR_CHAT =
  /embed|rerank|moderation|whisper|transcribe|\btts\b|audio|realtime|dall-e|image|\b(sora|veo|lyria|aqa)\b/i;

export const LISTING_SECONDS = 60;

/** In the server's order. Undefined when the list cannot be read; the check then says why. */
export async function listModels(
  provider: Provider,
  signal = AbortSignal.timeout(LISTING_SECONDS * 1000),
): Promise<string[] | undefined> {
  const broker = createBroker({ provider: provider.id, confirm: async () => false });
  // Anthropic lists 20 models unless asked for more.
  const query = provider.id === "anthropic" ? "?limit=1000" : "";
  const reply = await broker(
    {
      method: "GET",
      url: `${baseUrlOf(provider.id)}/models${query}`,
      headers: ANTHROPIC_VERSION,
      body: null,
    },
    signal,
  );
  if ("kind" in reply || reply.status !== 200) return undefined;
  try {
    // Ollama's `data` is null until a model is pulled.
    const { data }: { data: { id: string }[] | null } = await new Response(reply.body).json();
    const ids = (data ?? []).map(({ id }) =>
      provider.id === "gemini" ? id.replace(/^models\//, "") : id,
    );
    return ids.filter(
      (id) => typeof id === "string" && !NOT_FOR_CHAT.test(id) && !isRetired(provider, id),
    );
  } catch {
    return undefined;
  }
}
