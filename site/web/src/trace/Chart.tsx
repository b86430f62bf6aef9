import { number } from "../ui/words.ts";
import { isModels, type Step } from "./steps.ts";

/** A bar for each request, as tall as what it sent. Clicking one shows its step. */
export function Chart({ steps, onPick }: { steps: Step[]; onPick(index: number): void }) {
  // Not every server counts tokens, and nobody counts those of a request that the learner answers.
  const inTokens = steps.some((step) => step.reply?.tokens) && steps.every(isModels);
  const sizes = steps.map((step) => (inTokens ? step.reply?.tokens?.input : step.request.parts));
  const known = sizes.filter((size) => size !== undefined);
  const tallest = Math.max(1, ...known);
  const width = steps.length > 24 ? 1 : 0.72;
  const bars = sizes.map((size = 0, at) => `M${at} 1v${-size / tallest}h${width}V1z`);
  const [first, last] = [number(known[0] ?? 0), number(known.at(-1) ?? 0)];
  const unit = inTokens ? "tokens" : "parts";

  const pick = (event: MouseEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    onPick(Math.floor(((event.clientX - box.left) / box.width) * steps.length));
  };
  return (
    <div class="trace-chart" role="img" aria-label={`Context, from ${first} to ${last} ${unit}`}>
      <span>
        Context
        <br />
        {first} → {last} {!inTokens && unit}
      </span>
      <svg
        aria-hidden="true"
        viewBox={`0 0 ${steps.length} 1`}
        width={Math.min(88, steps.length * 11)}
        height="30"
        preserveAspectRatio="none"
        onClick={pick}
      >
        <path d={bars.join("")} />
      </svg>
    </div>
  );
}
