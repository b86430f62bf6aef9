/** Why a run went wrong: the known cause first, if there is one, then Python's own account. */

import { withoutKeys } from "../../keys/secrets.ts";
import type { Traceback } from "../../run/events.ts";
import { site, siteUrl } from "../../site.ts";
import type { Controller } from "../controller.ts";
import type { Execution } from "../execution.ts";
import { Remedies } from "./Remedies.tsx";

const MAX_FRAMES = 8;
const MAX_MESSAGE = 2000;

export function Failure({ cell, execution }: { cell: Controller; execution: Execution }) {
  const { problems, traceback, outcome } = execution;
  return (
    <>
      {problems.map((problem) => (
        <div
          key={problem.message}
          class={`cell-failure ${outcome?.state === "error" ? "danger" : "warning"}`}
          data-testid="problem"
        >
          <p>
            <strong>{prose(problem.message)}</strong> {prose(problem.next)}{" "}
            <Guide name={problem.guide} />
          </p>
          {outcome && <Remedies cell={cell} problem={problem} provider={execution.job.provider} />}
          {problem.detail && <Raw summary="Details" text={problem.detail} />}
        </div>
      ))}
      {traceback && <Frames cell={cell} traceback={traceback} explained={problems.length > 0} />}
    </>
  );
}

/** The sandbox only names a guide. Its address comes from the build. */
function Guide({ name = "" }: { name?: string }) {
  const path = Object.hasOwn(site.guides, name) && site.guides[name];
  return path ? <a href={siteUrl(path)}>See what to use instead.</a> : null;
}

/** A message, in which `backticks` mark code. */
export function prose(text: string) {
  const pieces = withoutKeys(text).split(/`([^`]+)`/);
  return pieces.map((piece, index) => (index % 2 ? <code>{piece}</code> : linked(piece)));
}

/** Only the providers' own pages become links, since a program can forge a problem. */
function linked(text: string) {
  const pages = Object.values(site.providers).flatMap((p) => [p.key_url, p.usage_url]);
  return text.split(/(https:\S*\w)/).map((piece) =>
    piece && pages.includes(piece) ? (
      <a href={piece} target="_blank" rel="noreferrer">
        {piece}
      </a>
    ) : (
      piece
    ),
  );
}

interface FramesProps {
  cell: Controller;
  traceback: Traceback;
  /** Whether a problem above has already named the cause. */
  explained: boolean;
}

function Frames({ cell, traceback, explained }: FramesProps) {
  const { name, message, frames, detail } = traceback;
  const earlier = frames.length - MAX_FRAMES;
  return (
    <div class={explained ? "cell-failure" : "cell-failure danger"} data-testid="traceback">
      <p class="cell-exception">
        <strong>{name}</strong>
        {message && !explained && `: ${withoutKeys(message).slice(0, MAX_MESSAGE)}`}
      </p>
      {frames.length > 0 && (
        <ol class="cell-frames">
          {earlier > 0 && <li>{earlier} earlier calls are in the full traceback.</li>}
          {frames.slice(-MAX_FRAMES).map((frame) => (
            <li>
              <LineLink cell={cell} file={frame.file} line={frame.line} />
              {frame.function && frame.function !== "<module>" && `, in ${frame.function}`}
              <code>{withoutKeys(frame.text)}</code>
            </li>
          ))}
        </ol>
      )}
      <Raw summary="Full traceback" text={detail} />
    </div>
  );
}

/** Selects a line in the cell's editor. */
export function LineLink({ cell, file, line }: { cell: Controller; file: string; line: number }) {
  const follow = (event: Event) => {
    event.preventDefault();
    cell.goTo(file, line);
  };
  return (
    <a href={`#${encodeURIComponent(file)}-L${line}`} onClick={follow}>
      {file}, line {line}
    </a>
  );
}

export function Raw({ summary, text }: { summary: string; text: string }) {
  return (
    <details>
      <summary>{summary}</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <pre tabIndex={0}>{withoutKeys(text)}</pre>
    </details>
  );
}
