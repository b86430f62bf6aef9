/** Has the device model read a cell's prompt while the learner is still reading the page. */

import { modelOf } from "../keys/store.ts";
import { onLeave } from "../page/lifetime.ts";
import { call } from "./frame.ts";

let current: { model: string; cell: string; abort: AbortController } | undefined;

export async function prepareModel(cell: string): Promise<void> {
  const model = modelOf("device");
  if ((current?.cell === cell && current.model === model) || document.hidden) return;
  stopPreparing();
  const mine = { model, cell, abort: new AbortController() };
  current = mine;
  onLeave(() => mine.abort.abort());
  // Run meets the same fault, if there is one, and reports it.
  const isHere = await call({ signal: mine.abort.signal }, "prepare", model, cell).catch(
    () => true,
  );
  if (!isHere && current === mine) current = undefined;
}

/** What has been read so far stays in the engine's cache. */
export function stopPreparing(): void {
  current?.abort.abort();
}
