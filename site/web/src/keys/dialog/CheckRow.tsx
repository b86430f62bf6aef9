import type { Provider } from "../../site.ts";
import { modelOf, redact } from "../store.ts";
import type { Verdict } from "./check.ts";
import { Note, WithCode } from "./Note.tsx";

interface Props {
  provider: Provider;
  isUnsaved: boolean;
  verdict?: Verdict;
  /** Advice about a server that keeps the check waiting. */
  silence?: string;
  onCheck(): void;
}

function Result({ provider, verdict, silence }: Pick<Props, "provider" | "verdict" | "silence">) {
  if (!verdict) return null;
  if (verdict === "checking" && silence)
    return <Note tone="warning">Still checking. {silence}</Note>;
  if (verdict === "checking") return <Note tone="plain">Checking…</Note>;
  if (verdict === "works") {
    return (
      <Note tone="success">
        <p>
          It works: <code>{modelOf(provider.id)}</code> answered.
        </p>
      </Note>
    );
  }
  return (
    <Note tone="danger">
      <p>
        <strong>
          <WithCode text={redact(verdict.message)} />
        </strong>{" "}
        <WithCode text={verdict.next} />
      </p>
      {verdict.detail && (
        <details>
          <summary>Details</summary>
          <pre>{redact(verdict.detail)}</pre>
        </details>
      )}
    </Note>
  );
}

export function CheckRow({ provider, isUnsaved, verdict, silence, onCheck }: Props) {
  const isBusy = verdict === "checking" && !isUnsaved;
  return (
    <div class="settings-field">
      <div class="settings-row">
        <button
          type="button"
          class="button"
          aria-disabled={isBusy}
          onClick={() => isBusy || onCheck()}
        >
          {isUnsaved ? "Save and check" : "Check"}
        </button>
        <p class="settings-hint">Sends the model one tiny request.</p>
      </div>
      <div id="settings-result" role="status" class="settings-notes">
        {!isUnsaved && <Result provider={provider} verdict={verdict} silence={silence} />}
      </div>
    </div>
  );
}
