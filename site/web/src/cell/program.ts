/** The program of a cell, as the builder or a share link describes it. */

import { isScript } from "../playground/names.ts";
import type { Job } from "../run/events.ts";

export interface Text {
  name: string;
  text: string;
}

export interface File extends Text {
  /** A hidden file, such as a practice script, goes to the run but has no tab. */
  hidden: boolean;
  highlight: number[];
  /** The learner made this file, so it has no original. */
  added?: boolean;
}

export interface Program {
  /** Names the saved edits. */
  id: string;
  title: string;
  entry: string;
  files: File[];
  /** The top-level modules that the course's own version imports. */
  imports?: string[];
  /** The tab that is shown first. */
  active: string;
  /** What the program printed in the build's practice run. */
  recorded: string | null;
  collapsed: boolean;
  /** Whether the device model is known to fail at it. */
  needsStrongerModel?: boolean;
  /** The data files of a project, by name, in base64. */
  uploads?: Record<string, string>;
  /** The names of data files that a share link could not carry. */
  leftOut?: string[];
}

/** A file that did not come from the builder. */
export function fileOf(name: string, text: string): File {
  return { name, text, hidden: isScript(name), highlight: [] };
}

export function programOf(figure: HTMLElement): Program {
  const program: Program = JSON.parse(figure.querySelector(".cell-data")?.textContent ?? "");
  return isPlayground(figure) ? withEnv(program) : program;
}

/** Whether another cell on this page has the same title. */
export function hasNamesake({ id, title }: Program): boolean {
  const others = [...document.querySelectorAll<HTMLElement>("figure.cell")].map(programOf);
  return others.some((other) => other.title === title && other.id !== id);
}

export function isPlayground(figure: HTMLElement): boolean {
  return figure.hasAttribute("data-playground");
}

export function withEnv<P extends { files: File[] }>(program: P): P {
  if (program.files.some((file) => file.name === ".env")) return program;
  const text = "# NAME=value lines for load_dotenv(). API keys belong in Settings.\n";
  return { ...program, files: [...program.files, fileOf(".env", text)] };
}

export function jobOf(entry: string, files: File[], provider: string): Job {
  return { entry, provider, files: Object.fromEntries(files.map((f) => [f.name, f.text])) };
}
