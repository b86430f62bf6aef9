/** Each scenario of a check. The first failure is open, since later ones often share its cause. */

import type { Controller } from "../cell/controller.ts";
import { LineLink, prose } from "../cell/results/Failure.tsx";
import { withoutKeys } from "../keys/secrets.ts";
import { Icon } from "../ui/Icon.tsx";
import type { Check, Result } from "./check.ts";

export function Scenarios({ cell, check }: { cell: Controller; check: Check }) {
  if (!check.titles.length) return null;
  const firstFailure = check.results.findIndex((result) => !result.passed);
  return (
    <ol class="exercise-scenarios" aria-label="Scenarios">
      {check.titles.map((title, index) => {
        const result = check.results[index];
        const interrupted = check.state === "failed" && index === check.results.length;
        const state = result?.passed ? "passed" : result || interrupted ? "failed" : "waiting";
        const row = (
          <>
            <span class="exercise-mark">
              {state !== "waiting" && <Icon name={state === "passed" ? "check" : "close"} />}
            </span>
            <span class="visually-hidden">{STATES[state]}: </span>
            <span>{title}</span>
          </>
        );
        return (
          <li data-testid="scenario" data-result={state}>
            {result && !result.passed ? (
              <details open={index === firstFailure}>
                <summary>
                  {row}
                  <Icon name="expand" />
                </summary>
                <Account cell={cell} result={result} />
              </details>
            ) : (
              <p>{row}</p>
            )}
          </li>
        );
      })}
    </ol>
  );
}

const STATES = { passed: "Passed", failed: "Failed", waiting: "Not tried" };

function Account({ cell, result }: { cell: Controller; result: Result }) {
  const { expected, happened, output, file, line, advice, broken } = result;
  const hasTab = !broken && cell.draft.files.some((f) => f.name === file && !f.hidden);
  return (
    <div class="exercise-account">
      <dl>
        <dt>Expected</dt>
        <dd>{withoutKeys(expected)}</dd>
        <dt>What happened</dt>
        <dd>
          {withoutKeys(happened)} {broken && `(${file}, line ${line})`}
          {hasTab && <LineLink cell={cell} file={file} line={line} />}
        </dd>
        {output && (
          <>
            <dt>It printed</dt>
            <dd>
              {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
              <pre tabIndex={0}>{withoutKeys(output)}</pre>
            </dd>
          </>
        )}
      </dl>
      {advice && <p class="exercise-advice">{prose(advice)}</p>}
    </div>
  );
}
