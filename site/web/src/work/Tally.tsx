import { tally } from "./describe.ts";
import { allItems } from "./items.ts";

/** How much work this browser has of each kind. `none` is shown if it has no work. */
export function Tally({ none }: { none: string }) {
  const held = tally(allItems());
  return (
    <ul class="work-tally" aria-label="Saved in this browser">
      {(held.length ? held : [none]).map((text) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}
