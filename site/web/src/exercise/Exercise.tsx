/** What an exercise adds to its cell: the Check button and its results. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Controller } from "../cell/controller.ts";
import { jobOf } from "../cell/program.ts";
import { prose } from "../cell/results/Failure.tsx";
import { markPassed } from "../page/progress.ts";
import type { WriteFailure } from "../storage.ts";
import { Icon } from "../ui/Icon.tsx";
import { Action, Notice } from "../ui/Notice.tsx";
import { Check, type ExerciseData } from "./check.ts";
import { Scenarios } from "./Scenarios.tsx";
import { announcement, verdict } from "./verdict.ts";

export function Exercise({ cell }: { cell: Controller }) {
  const id = cell.figure.dataset.exercise;
  return id ? <Checker cell={cell} id={id} /> : null;
}

function Checker({ cell, id }: { cell: Controller; id: string }) {
  const data: ExerciseData = useMemo(
    () => JSON.parse(cell.figure.querySelector(".exercise-data")?.textContent ?? ""),
    [cell],
  );
  const [check, setCheck] = useState<Check>();
  const [unsaved, setUnsaved] = useState<WriteFailure | null>(null);
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => offerSolution(cell, id, data), [cell, id, data]);
  useLayoutEffect(() => () => check?.stop(), [check]);
  useLayoutEffect(() => {
    if (check && !check.busy && panel.current?.contains(document.activeElement)) {
      panel.current.scrollIntoView({ block: "nearest" });
    }
  }, [check?.busy]);

  const { files, entry } = jobOf(cell.program.entry, cell.draft.files, "practice");
  const outdated = check !== undefined && JSON.stringify(check.files) !== JSON.stringify(files);

  function start(): void {
    if (check?.busy) return;
    const changed = ({ state }: Check) => {
      if (state === "passed") setUnsaved(markPassed(id));
      cell.changed();
    };
    setCheck(new Check(files, entry, data, changed));
  }

  return (
    <div class="exercise-check" data-testid="check" data-verdict={check?.state} ref={panel}>
      <div class="exercise-bar" data-outdated={outdated || undefined}>
        <button type="button" class="button" aria-disabled={check?.busy} onClick={start}>
          <Icon name="check" />
          Check
        </button>
        <p>{verdict(check, outdated)}</p>
        {check?.busy && <Action onClick={() => check.stop()}>Cancel</Action>}
      </div>
      {check && <Scenarios cell={cell} check={check} />}
      {check?.state === "failed" && check.trouble && (
        <Notice tone="danger">{prose(check.trouble.slice(0, 600))}</Notice>
      )}
      {unsaved && (
        <Notice
          tone="warning"
          alert
          actions={<Action onClick={() => setUnsaved(markPassed(id))}>Save again</Action>}
        >
          You passed. {unsaved.message}
        </Notice>
      )}
      <div class="visually-hidden" role="status">
        {check && announcement(check)}
      </div>
    </div>
  );
}

/** Connects the button under the solution, which the builder wrote outside the cell. */
function offerSolution(cell: Controller, id: string, { solution }: ExerciseData): () => void {
  const button = document.querySelector(`[data-help-for="${CSS.escape(id)}"] [data-use-solution]`);
  const use = () => {
    // Every file is replaced, since the solution counts on the others being as they were.
    const files = cell.program.files.map((f) => ({ ...f, text: solution[f.name] ?? f.text }));
    cell.rewrite(files, "The solution has replaced your code.");
    cell.update({ tab: Object.keys(solution)[0] ?? cell.tab, collapsed: false });
    cell.focusBar();
    cell.figure.querySelector(".cell-bar")?.scrollIntoView({ block: "center" });
  };
  button?.addEventListener("click", use);
  return () => button?.removeEventListener("click", use);
}
