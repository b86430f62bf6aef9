/** The page "Check this computer". No other page loads its code. */

import { withCode } from "../ui/on-demand.ts";

export function mountCheck(): void {
  const holder = document.querySelector("[data-check]");
  if (holder) withCode(import("./Report.tsx"), ({ showReport }) => showReport(holder));
}
