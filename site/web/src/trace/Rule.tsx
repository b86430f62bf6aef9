/** What made a reply of the practice model. A script's line opens on its rule. */

import { useState } from "preact/hooks";
import type { Controller } from "../cell/controller.ts";
import type { Source } from "../run/events.ts";
import { ruleAround } from "./script.ts";
import type { Steps } from "./steps.ts";

export function Rule({ cell, steps, source }: { cell: Controller; steps: Steps; source: Source }) {
  const [open, setOpen] = useState(false);
  const { kind, name, line } = source;
  if (kind !== "script") {
    return (
      <p class="trace-rule" data-testid="trace-rule">
        {kind === "none" ? "No rule fitted" : `From the built-in rule for ${name}`}
      </p>
    );
  }
  const { entry = "", files = {} } = cell.execution?.job ?? {};
  const script = files[entry.replace(/\.py$/, ".practice.toml")] ?? "";
  return (
    <details
      class="trace-rule"
      data-testid="trace-rule"
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        From {name}, line {line}
      </summary>
      {open && (
        <ol aria-label="The script's rule">
          {steps.clean(ruleAround(script, line)).map(({ number, text }) => (
            <li value={number}>{number === line ? <mark>{text}</mark> : text}</li>
          ))}
        </ol>
      )}
    </details>
  );
}
