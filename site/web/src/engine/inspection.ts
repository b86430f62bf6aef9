/** What the trace asks about a reply afterwards: the prompt's tokens, and other likely ones. */

import type { Wllama } from "@wllama/wllama/esm/index.js";
import type { Token } from "../run/events.ts";
import { withModel } from "./holder.ts";
import type { Llama } from "./llama.ts";
import type { Call, Likely } from "./protocol.ts";

const LIKELY_TOKENS = 8;
/** The token that is then written must be a whole character, or wllama fails to send the reply. */
const FULL_STOP = [".", 100];

interface Completion {
  choices: { logprobs: { content: { top_logprobs: { id: number; logprob: number }[] }[] } }[];
  __verbose: { generation_settings: { logit_bias: { token: number; bias: number }[] } };
}

/**
 * wllama has no call that splits text into tokens. But `logit_bias` takes texts, and the reply lists
 * their tokens. Each text's bias is its number here, which tells them apart.
 */
export function tokensOf(call: Call, id: string, prompt: string): Promise<Token[]> {
  return withModel(call, id, async (llama) => {
    const stretches = llama.vocabulary.splitAtSpecials(prompt);
    const logit_bias = stretches.flatMap((text, n) => (n % 2 || !text ? [] : [[text, n]]));
    const reply = await complete(llama, call, { prompt: ".", logit_bias, temperature: 0 });
    const tokens = Map.groupBy(reply.__verbose.generation_settings.logit_bias, ({ bias }) => bias);
    const read = llama.vocabulary.reader();
    return stretches.flatMap((text, n) =>
      n % 2 ? [{ text }] : (tokens.get(n) ?? []).map(({ token }) => read(token)),
    );
  });
}

/** What the model itself expects after this text, before any grammar or temperature has a say. */
export function likelyAfter(call: Call, id: string, text: string): Promise<Likely[]> {
  return withModel(call, id, async (llama) => {
    const options = { prompt: text, n_probs: LIKELY_TOKENS, logit_bias: [FULL_STOP] };
    const reply = await complete(llama, call, options);
    return (reply.choices[0]?.logprobs.content[0]?.top_logprobs ?? []).map(({ id, logprob }) => ({
      token: llama.vocabulary.reader()(id),
      probability: Math.exp(logprob),
    }));
  });
}

function complete(
  llama: Llama,
  call: Call,
  { prompt, ...options }: { prompt: string; [option: string]: unknown },
): Promise<Completion> {
  llama.onToken = () => {};
  return llama.ask(call, async (wllama: Wllama) => {
    // The engine would put a second start token before the one that the prompt has.
    const start = wllama.mustAddBosToken() ? llama.vocabulary.reader()(wllama.getBOS()).text : "";
    const rest = prompt.startsWith(start) ? prompt.slice(start.length) : prompt;
    const request = {
      ...options,
      prompt: rest,
      max_tokens: 1,
      verbose: true,
      abortSignal: call.signal,
    };
    return (await wllama.createCompletion(request as never)) as unknown as Completion;
  });
}
