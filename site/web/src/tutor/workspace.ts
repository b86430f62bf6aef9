/** Describes a cell's code and its last run for the tutor: bounded in size, and with no keys. */

import type { Controller } from "../cell/controller.ts";
import type { Execution } from "../cell/execution.ts";
import { printable } from "../cell/results/transcript.ts";
import { withoutSecrets } from "../keys/secrets.ts";
import type { Part } from "../run/events.ts";
import { tagsOf } from "../trace/labels.ts";
import { count } from "../ui/words.ts";

/** In characters. */
const MOST = { code: 16_000, output: 2_000, error: 3_000, trace: 6_000, part: 500 };

export function workspaceOf(cell: Controller): string {
  const { execution } = cell;
  const sections = [`Cell: ${cell.program.title}`, clip(code(cell), MOST.code)];
  const add = (title: string, text: string | undefined, most: number) =>
    text && sections.push(`${title}:\n${clip(cleaned(cell, [text]).join(""), most)}`);

  if (execution) {
    const edited = cell.draft.files.some(({ name, text }) => execution.job.files[name] !== text);
    sections.push(`Last run: ${execution.state}.${edited ? " The code has changed since." : ""}`);
    add("Output", output(execution), MOST.output);
    add("Error", error(execution), MOST.error);
    add("Trace", trace(cell, execution), MOST.trace);
  } else sections.push("The learner has not pressed Run.");
  // Read from the page, so that the tutor knows no more of an exercise's checks than the learner.
  const check = cell.figure.querySelector<HTMLElement>(".exercise-check[data-verdict]");
  // biome-ignore lint/performance/useDomNodeTextContent: only the rendered text has breaks between the results.
  add("Last check of the exercise", check?.innerText, MOST.error);
  return sections.join("\n\n");
}

/** The texts without keys, nor any secret of the cell's `.env` as it is now or was in the run. */
export function cleaned(cell: Controller | undefined, texts: string[]): string[] {
  const file = (name: string, text: string) => ({ name, text, hidden: false, highlight: [] });
  const ran = Object.entries(cell?.execution?.job.files ?? {}).map((entry) => file(...entry));
  const files = [...texts.map((text) => file("", text)), ...(cell?.draft.files ?? []), ...ran];
  return withoutSecrets(files)
    .slice(0, texts.length)
    .map(({ text }) => text);
}

/** Hidden files stay out: they are practice scripts and the like, and no work of the learner's. */
function code(cell: Controller): string {
  const numbered = (text: string) => text.split("\n").map((line, n) => `${n + 1}| ${line}`);
  return withoutSecrets(cell.draft.files)
    .filter((file) => !file.hidden)
    .toSorted((a, b) => Number(b.name === cell.tab) - Number(a.name === cell.tab))
    .map(({ name, text }) => [`File ${name}:`, ...numbered(text.trimEnd())].join("\n"))
    .join("\n\n");
}

function output({ transcript }: Execution): string {
  const pieces = [...transcript.start, ...transcript.end];
  return printable(pieces.map(({ text }) => text).join("")).trim();
}

function error({ problems, traceback }: Execution): string {
  const causes = problems.map(({ message, next }) => `${message} ${next}`);
  return [...causes, traceback?.detail ?? ""].join("\n").trim();
}

function trace(cell: Controller, { steps }: Execution): string {
  const parts = steps.list.flatMap((step) => [...step.request.added, ...(step.reply?.parts ?? [])]);
  // Secrets go first, or cutting a part short could leave half of one that nothing recognises.
  const texts = cleaned(
    cell,
    parts.map(({ text }) => text),
  );
  const textOf = new Map(parts.map((part, index) => [part, texts[index] ?? ""]));
  const line = (verb: string) => (part: Part) => {
    const label = [verb, part.kind.replace("_", " "), part.name, part.id].filter(Boolean).join(" ");
    return `  ${label}: ${clip(textOf.get(part) ?? "", MOST.part)}`;
  };
  return steps.list
    .flatMap((step) => [
      `Step ${step.request.id} (${tagsOf(step).join(", ") || step.request.model}):`,
      ...step.request.added.map(line("sent")),
      ...(step.reply?.parts.map(line("received")) ?? []),
      ...(step.reply?.error ? [`  failed: ${step.reply.error}`] : []),
    ])
    .join("\n");
}

/** Keeps the start and the end, which is where a program and its failure are told. */
function clip(text: string, most: number): string {
  if (text.length <= most) return text;
  const gap = `[${count(text.length - most, "character")} left out]`;
  // A cut can fall inside an emoji, and providers refuse the half that is left.
  return `${text.slice(0, most / 2)} ${gap} ${text.slice(-most / 2)}`.replace(/\p{Cs}/gu, "");
}
