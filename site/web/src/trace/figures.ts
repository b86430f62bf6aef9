/** The time, tokens and cost of a step or of a whole run. */

import { standsIn } from "../keys/store.ts";
import { dollars, duration, number } from "../ui/words.ts";
import { type Step, wasSent } from "./steps.ts";

export function figures(all: Step[]): string[] {
  // What the debugger answered took none of a model's time or tokens.
  const steps = all.filter(wasSent);
  const replies = steps.flatMap((step) => step.reply ?? []);
  if (!replies.length) return all.length && !steps.length ? ["not sent", "free"] : [];
  const total = (values: (number | undefined)[]) =>
    values.reduce<number>((a, b) => a + (b ?? 0), 0);
  const time = duration(total(replies.map((reply) => reply.milliseconds)));
  const answered = replies.filter((reply) => reply.status === 200);
  if (!answered.length) return [time];

  const counted = answered.flatMap((reply) => reply.tokens ?? []);
  const input = number(total(counted.map((tokens) => tokens.input)));
  const output = number(total(counted.map((tokens) => tokens.output)));
  const tokens = counted.length ? `${input} tokens in, ${output} out` : "tokens unknown";

  const priced = answered.flatMap((reply) => reply.cost ?? []);
  const floor = priced.length < answered.length ? "at least " : "";
  const cost = priced.length ? floor + dollars(total(priced)) : "cost unknown";
  return [time, tokens, steps.every(({ request }) => standsIn(request.provider)) ? "free" : cost];
}
