import { useEffect, useState } from "preact/hooks";
import { copyText } from "./clipboard.ts";
import { Icon } from "./Icon.tsx";

interface CopyProps {
  label: string;
  text(): string;
  /** Shows the icon alone. */
  compact?: boolean;
}

export function CopyButton({ label, text, compact }: CopyProps) {
  const [result, setResult] = useState("");
  useEffect(() => {
    if (!result) return;
    const timer = setTimeout(() => setResult(""), 2000);
    return () => clearTimeout(timer);
  }, [result]);

  return (
    <>
      <button
        type="button"
        class={compact ? "button quiet cell-tool" : "button"}
        title={label}
        onClick={() => setResult(copyText(text()) ? "Copied" : "The browser refused to copy")}
      >
        <Icon name={result === "Copied" ? "check" : "copy"} />
        <span class={compact ? "visually-hidden" : undefined}>{label}</span>
      </button>
      <span class="visually-hidden" aria-live="polite">
        {result}
      </span>
    </>
  );
}
