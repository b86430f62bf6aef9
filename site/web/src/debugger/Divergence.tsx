import { difference as smallestChange } from "../cell/editor/difference.ts";
import type { Difference } from "../run/events.ts";
import { Excerpt } from "../trace/Excerpt.tsx";

/** How much of the text that both share is shown before the first change. */
const LEAD_IN = 40;

/** How a fork's request differs from the one that the earlier run made. */
export function Divergence({ difference }: { difference: Difference }) {
  const { step, what, before, after } = difference;
  const same = smallestChange(before, after).from;
  const shown = (text: string) =>
    same > 2 * LEAD_IN ? `…${text.slice(same - LEAD_IN)}` : text || "(nothing)";
  return (
    <>
      <p>
        <strong>The program has diverged.</strong> {what} is not what it was in step {step} of the
        earlier run, so that step's reply may not fit.
      </p>
      <dl class="trace-parts">
        <dt>Before</dt>
        <dd>
          <Excerpt text={shown(before)} length={160} />
        </dd>
        <dt>Now</dt>
        <dd>
          <Excerpt text={shown(after)} length={160} />
        </dd>
      </dl>
    </>
  );
}
