/** The findings of "Check this computer", as they come in. */

import { useEffect, useState } from "preact/hooks";
import styles from "../../styles/check.css" with { type: "text" };
import { openSettings } from "../keys/mount.ts";
import { withoutKeys } from "../keys/secrets.ts";
import { chosenProvider, providerOf } from "../keys/store.ts";
import { CopyButton } from "../ui/CopyButton.tsx";
import { render } from "../ui/render.ts";
import { addStyles } from "../ui/styles.ts";
import { type Finding, model, PROBES } from "./probes.ts";

const WORDS = { works: "Works", limited: "Limited", fails: "Does not work" };
const MODEL = "The chosen model";

export function showReport(holder: Element): void {
  addStyles(styles);
  render(<Report />, holder);
}

function Report() {
  /** Null while a probe is under way. */
  const [findings, setFindings] = useState<Record<string, Finding | null>>({});

  async function probe(name: string, find: () => Promise<Finding>): Promise<void> {
    const note = (found: Finding | null) => setFindings((all) => ({ ...all, [name]: found }));
    note(null);
    const { verdict, text } = await find().catch(
      (error): Finding => ({ verdict: "fails", text: String(error) }),
    );
    note({ verdict, text: withoutKeys(text) });
  }
  useEffect(() => {
    for (const [name, find] of Object.entries(PROBES)) probe(name, find);
  }, []);

  const rows = Object.entries(findings);
  const lines = rows.map(([name, f]) => `${name}: ${f ? `${WORDS[f.verdict]}. ${f.text}` : "…"}`);
  const { id, name } = providerOf(chosenProvider());
  return (
    <div class="check">
      <ul aria-live="polite">
        {rows.map(([name, finding]) => (
          <li key={name} data-verdict={finding?.verdict ?? "checking"}>
            <strong>{name}</strong>
            <span>{finding ? WORDS[finding.verdict] : "Checking…"}</span>
            <p>{finding?.text}</p>
          </li>
        ))}
      </ul>
      <div class="check-actions">
        {id === "practice" ? (
          <button type="button" class="button" onClick={() => openSettings()}>
            Choose a real model to check
          </button>
        ) : (
          <button
            type="button"
            class="button"
            aria-disabled={findings[MODEL] === null}
            onClick={() => findings[MODEL] !== null && probe(MODEL, model)}
          >
            Send one request to {name}
          </button>
        )}
        <CopyButton
          label="Copy the report"
          text={() => [location.origin, navigator.userAgent, ...lines].join("\n")}
        />
      </div>
    </div>
  );
}
