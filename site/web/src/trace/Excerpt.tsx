import { useMemo, useState } from "preact/hooks";
import { withoutKeys } from "../keys/secrets.ts";

interface ExcerptProps {
  text: string;
  /** Set in bold before the text. */
  lead?: string;
  length?: number;
  class?: string;
}

const MAX_LINES = 6;

/** Text from a conversation, without keys, and cut short until the reader asks for all of it. */
export function Excerpt({ text, lead, length = 320, class: kind = "" }: ExcerptProps) {
  const [open, setOpen] = useState(false);
  const whole = useMemo(() => withoutKeys(text).trim(), [text]);
  const start = whole.slice(0, length).split("\n", MAX_LINES).join("\n");
  const long = whole.length > start.length + 20;
  return (
    <div class={`trace-text ${kind}`}>
      {lead && <strong>{lead}</strong>}
      {long && !open ? `${start.trimEnd()}…` : whole}{" "}
      {long && (
        <button
          type="button"
          class="trace-more"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {open ? "less" : "more"}
        </button>
      )}
    </div>
  );
}
