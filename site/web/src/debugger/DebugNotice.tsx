/** What became of a fork, or why this browser cannot step. */

import type { Controller } from "../cell/controller.ts";
import type { Execution } from "../cell/execution.ts";
import { Action, Notice } from "../ui/Notice.tsx";

export function DebugNotice({ cell }: { cell: Controller }) {
  if (cell.cannotStep) {
    return (
      <Notice tone="warning" alert>
        <strong>Stepping needs a browser that lets Python wait (WebAssembly JSPI).</strong> Use
        Chrome or Edge 137, Firefox 153 or Safari 27, or later.
      </Notice>
    );
  }
  const { execution } = cell;
  const at = execution?.debug?.plan.fork?.step;
  if (!execution || at === undefined) return null;
  const trouble = troubleWith(execution);
  const back = <Action onClick={() => cell.leaveFork()}>Back to the earlier trace</Action>;
  return (
    <div data-testid="fork-notice">
      <Notice key={trouble} tone={trouble ? "warning" : "info"} alert={!!trouble} actions={back}>
        <strong>A fork at step {at}.</strong>{" "}
        {trouble ?? "Earlier replies are replayed at no cost, and tools run again."}
      </Notice>
    </div>
  );
}

function troubleWith({ steps, diverged, outcome }: Execution): string | undefined {
  const used = steps.list.some((step) => step.reply?.marks?.includes("forked"));
  const unused = outcome && !used;
  if (diverged === undefined) {
    return unused ? "The run ended before it came to your change." : undefined;
  }
  return `The program diverged at step ${diverged}${unused ? ", and your change was not used" : ""}.`;
}
