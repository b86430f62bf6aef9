import { effect } from "@preact/signals-core";
import { useContext, useEffect } from "preact/hooks";
import type { Controller } from "../cell/controller.ts";
import { nameOf } from "../cell/model/providers.ts";
import { chosenProvider } from "../keys/store.ts";
import { InPlayground } from "../playground/playground.ts";
import { siteUrl } from "../site.ts";
import { Action, Notice } from "../ui/Notice.tsx";

/** Says that the program is someone else's, and lets its recipient choose who answers it. */
export function SharedNotice({ cell }: { cell: Controller }) {
  const chosen = chosenProvider();
  const playground = useContext(InPlayground);
  const { practiceOnly, program } = cell;
  const saved = playground?.project !== undefined;
  useEffect(() => {
    if (saved && !practiceOnly) playground.change(program.id, { fromLink: false });
  }, [saved, practiceOnly]);
  useEffect(
    () =>
      effect(() => {
        // Choosing a provider in this page's Settings is a choice for this code. In another tab, not.
        if (chosenProvider() !== chosen && document.querySelector("dialog[open]")) {
          cell.update({ practiceOnly: false });
        }
      }),
    [cell, chosen],
  );

  const choice = chosen !== "practice" && (
    <Action onClick={() => cell.update({ practiceOnly: !practiceOnly })}>
      Use {practiceOnly ? nameOf(chosen) : "the practice model"}
    </Action>
  );
  if (saved) {
    if (!choice || !practiceOnly) return null;
    return (
      <Notice actions={choice}>
        This project came from a link, so the practice model answers until you choose otherwise.
      </Notice>
    );
  }

  const save = async () => {
    const { title, entry } = program;
    await playground?.create({ title, entry, files: cell.draft.files }, practiceOnly);
    if (!playground?.failure) {
      // The project has the changes now, so "Your work" need not list them apart from it.
      cell.draft.replace(program.files);
      playground?.say({ text: "This is now one of your projects." });
    }
    cell.focusBar();
  };
  const actions = (
    <>
      {choice}
      <Action onClick={save}>Save as a project</Action>
      <a class="button" href={siteUrl("playground/")}>
        Back to my playground
      </a>
    </>
  );
  return (
    <Notice actions={actions}>
      This code came from a link, so read it before you run it. Your own work is untouched.{" "}
      {cell.provider === "practice"
        ? "The practice model answers until you choose otherwise."
        : `${nameOf(chosen)} will answer${chosen === "device" ? "" : ", at your expense"}.`}
      {program.leftOut?.length ? (
        <>
          {" "}
          The link does not carry <code>{program.leftOut.join(", ")}</code>. Ask for that data, and
          upload it once this is a project.
        </>
      ) : null}
    </Notice>
  );
}
