/** A step's figures, which open on the exact JSON that went each way. */

import { useMemo, useState } from "preact/hooks";
import { withoutKeys } from "../keys/secrets.ts";
import { CopyButton } from "../ui/CopyButton.tsx";
import { count } from "../ui/words.ts";
import { indented } from "./json.ts";
import type { Step, Steps } from "./steps.ts";

const MAX_SHOWN = 300_000;

export function Exchange({ steps, step, figures }: { steps: Steps; step: Step; figures: string }) {
  const [open, setOpen] = useState(false);
  const { request, reply } = step;
  const sent = useMemo(() => (open ? steps.requestBody(request.id) : ""), [open]);
  return (
    <details class="trace-exchange" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="trace-figures">{figures}</span> <span class="trace-toggle">JSON</span>
      </summary>
      {open && <Body name="Request" note={`POST ${withoutKeys(request.url)}`} text={sent} />}
      {open && reply?.body && <Body name="Reply" note={`HTTP ${reply.status}`} text={reply.body} />}
    </details>
  );
}

function Body({ name, note, text }: { name: string; note: string; text: string }) {
  const clean = useMemo(() => withoutKeys(text), [text]);
  const shown = useMemo(() => indented(clean), [clean]);
  const over = shown.length - MAX_SHOWN;
  return (
    <div class="trace-body">
      <div>
        <strong>{name}</strong> <span title={note}>{note}</span>
        <CopyButton compact label={`Copy the ${name.toLowerCase()}`} text={() => clean} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <pre tabIndex={0} data-testid={`trace-${name.toLowerCase()}`}>
        {shown.slice(0, MAX_SHOWN)}
        {over > 0 && (
          <span class="cell-omitted">Copy has the other {count(over, "character")}</span>
        )}
      </pre>
    </div>
  );
}
