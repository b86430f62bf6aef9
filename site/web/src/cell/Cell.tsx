/** A runnable cell: the code, the bar that runs it, its output and its trace. */

import { useLayoutEffect } from "preact/hooks";
import { DebugNotice } from "../debugger/DebugNotice.tsx";
import { Exercise } from "../exercise/Exercise.tsx";
import { SharedNotice } from "../share/SharedNotice.tsx";
import { Trace } from "../trace/Trace.tsx";
import { AskAboutError } from "../tutor/AskAboutError.tsx";
import { Notice } from "../ui/Notice.tsx";
import { Bar } from "./Bar.tsx";
import type { Controller } from "./controller.ts";
import { Code } from "./editor/Code.tsx";
import { DraftNotices } from "./editor/DraftNotices.tsx";
import { useFullScreen } from "./full-screen.ts";
import { Header } from "./Header.tsx";
import { Advice } from "./model/Advice.tsx";
import { keepReady } from "./readiness.ts";
import { Results } from "./results/Results.tsx";

interface CellProps {
  cell: Controller;
  /** What the builder wrote for readers without JavaScript. */
  built: Element | null;
  /** Why the share link in the address could not be opened. */
  linkError?: string;
}

export function Cell({ cell, built, linkError }: CellProps) {
  cell.watch();
  useFullScreen(cell);
  useLayoutEffect(() => runOnShortcut(cell), [cell]);
  useLayoutEffect(() => keepReady(cell), [cell]);
  useLayoutEffect(() => () => cell.stop(), [cell]);

  const { execution } = cell;
  return (
    <>
      <Header cell={cell} />
      {linkError && (
        <Notice tone="danger" alert>
          {linkError} Your own playground is shown instead.
        </Notice>
      )}
      {cell.shared && <SharedNotice cell={cell} />}
      <div class="cell-body">
        <div class="cell-main">
          <Code cell={cell} built={built} />
          <DraftNotices cell={cell} />
          <Advice cell={cell} />
          <Bar cell={cell} />
          <DebugNotice cell={cell} />
          <Results cell={cell} />
          <AskAboutError cell={cell} />
        </div>
        {execution?.steps.list[0] && <Trace key={execution.id} cell={cell} execution={execution} />}
      </div>
      <Exercise cell={cell} />
    </>
  );
}

function runOnShortcut(cell: Controller): () => void {
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    cell.run();
  };
  cell.figure.addEventListener("keydown", onKey);
  return () => cell.figure.removeEventListener("keydown", onKey);
}
