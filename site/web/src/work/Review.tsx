import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { dateOf, labelOf, tally } from "./describe.ts";
import { savedAt } from "./items.ts";
import { asCopy, canCopy, type Piece } from "./merge.ts";

type Choice = "mine" | "theirs" | "both";

const LABELS = { mine: "Keep mine", theirs: "Take the file's", both: "Keep both" };

interface ReviewProps {
  pieces: Piece[];
  onConfirm(taken: Piece[]): void;
  onCancel(): void;
}

/** Asks which side to keep of each piece that both have. The newer is chosen to begin with. */
export function Review({ pieces, onConfirm, onCancel }: ReviewProps) {
  const [choices, setChoices] = useState<Record<string, Choice>>({});
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);

  const fresh = pieces.filter((piece) => !piece.mine.size);
  const disputed = pieces.filter((piece) => piece.mine.size);
  const added = tally(new Map(fresh.flatMap((piece) => [...piece.theirs])));
  const choiceFor = (piece: Piece) => choices[piece.id] ?? newerOf(piece) ?? "mine";
  const chosen = (choice: Choice) => disputed.filter((piece) => choiceFor(piece) === choice);
  const finish = () => onConfirm([...fresh, ...chosen("theirs"), ...chosen("both").map(asCopy)]);

  const option = (piece: Piece, choice: Choice) => (
    <label>
      <input
        type="radio"
        name={piece.id}
        checked={choiceFor(piece) === choice}
        onChange={() => setChoices({ ...choices, [piece.id]: choice })}
      />
      <span>
        {LABELS[choice]} {newerOf(piece) === choice && <span class="cell-tag">newer</span>}{" "}
        <small>{choice === "both" ? "As two projects" : dateOf(savedAt(piece[choice]))}</small>
      </span>
    </label>
  );

  return (
    <div class="work-review">
      <h3 ref={heading} tabIndex={-1}>
        The file and this browser differ. Choose what to keep.
      </h3>
      {disputed.map((piece) => {
        const { name, place } = labelOf(piece.id, piece.mine);
        return (
          <fieldset key={piece.id}>
            <legend>
              <strong>{name}</strong> {place}
            </legend>
            {option(piece, "mine")}
            {option(piece, "theirs")}
            {canCopy(piece) && option(piece, "both")}
          </fieldset>
        );
      })}
      {added.length > 0 && <p>The file also adds {added.join(", ")}.</p>}
      <div class="work-decide">
        <button type="button" class="button" onClick={onCancel}>
          Cancel
        </button>
        <button type="button" class="button primary" onClick={finish}>
          Finish the import
        </button>
      </div>
    </div>
  );
}

function newerOf(piece: Piece): Choice | undefined {
  const [mine, theirs] = [savedAt(piece.mine), savedAt(piece.theirs)];
  if (!mine || !theirs || mine === theirs) return undefined;
  return mine > theirs ? "mine" : "theirs";
}
