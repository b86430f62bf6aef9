/** Opens the tutor's panel, which is loaded on first use. */

import type { Controller } from "../cell/controller.ts";
import { withCode } from "../ui/on-demand.ts";
import { launcher } from "./launcher.ts";

/** With a cell, the panel opens ready to ask about that cell's error. */
export function openTutor(failed?: Controller): void {
  withCode(import("./start.tsx"), ({ show }) => show(failed));
}

export function mountTutor(): void {
  launcher()?.addEventListener("click", () => openTutor());
}
