/** What the cell can tell before a run: no key, a format not spoken, or a model that is gone. */

import { TOO_SMALL } from "../../device/RealModel.tsx";
import { openSettings } from "../../keys/mount.ts";
import { isReady, modelOf } from "../../keys/store.ts";
import { type Format, site } from "../../site.ts";
import { Action, Notice } from "../../ui/Notice.tsx";
import type { Controller } from "../controller.ts";
import { findMisfit, replaceModel } from "./literals.ts";
import { inSentence, nameOf, speaks } from "./providers.ts";
import { readProgram } from "./source.ts";

const FORMAT_NAMES: Record<Format, string> = {
  chat: "OpenAI's Chat Completions format",
  responses: "OpenAI's Responses format",
  messages: "Anthropic's Messages format",
};

export function Advice({ cell }: { cell: Controller }) {
  const { provider } = cell;
  const { files } = cell.draft;
  const { formats, callsModel } = readProgram(files);
  const unspoken = formats.find((format) => !speaks(provider, format));

  if (unspoken || (callsModel && !isReady(provider))) {
    const others = Object.values(site.providers)
      .filter(({ id, needs_key }) => needs_key && isReady(id))
      .filter(({ id }) => formats.every((format) => speaks(id, format)));
    const actions = (
      <>
        {!unspoken && <Action onClick={() => openSettings(provider)}>Add a key</Action>}
        <RunWith cell={cell} provider="practice" />
        {others.map(({ id }) => (
          <RunWith key={id} cell={cell} provider={id} />
        ))}
      </>
    );
    return (
      <Notice tone="warning" actions={actions}>
        {unspoken
          ? `This code uses ${FORMAT_NAMES[unspoken]}, which ${nameOf(provider)} does not speak.`
          : `${nameOf(provider)} is chosen, but it has no key yet.`}
      </Notice>
    );
  }

  if (provider === "device" && cell.program.needsStrongerModel) {
    return (
      <Notice tone="warning" actions={<RunWith cell={cell} provider="practice" />}>
        {TOO_SMALL} You can still run it, and see what goes wrong.
      </Notice>
    );
  }

  const misfit = findMisfit(files, provider);
  if (!misfit) return null;
  const { model, retired, replacement } = misfit;
  return (
    <Notice tone="warning" actions={<UseModel cell={cell} model={model} instead={replacement} />}>
      This code names <code>{model}</code>, which{" "}
      {retired ? `was retired on ${retired}.` : `is not one of ${nameOf(provider)}'s models.`}
    </Notice>
  );
}

/** Runs once on another provider, and leaves Settings as it is. */
export function RunWith({ cell, provider }: { cell: Controller; provider: string }) {
  return <Action onClick={() => cell.run(provider)}>Use {inSentence(provider)} this time</Action>;
}

interface UseModelProps {
  cell: Controller;
  model: string;
  instead?: string;
}

export function UseModel({ cell, model, instead = modelOf(cell.provider) }: UseModelProps) {
  return <Action onClick={() => swapModel(cell, model, instead)}>Use {instead}</Action>;
}

export function swapModel(cell: Controller, model: string, replacement: string): void {
  const files = replaceModel(cell.draft.files, model, replacement, cell.provider);
  const names = files.map((file) => file.name).join(", ");
  cell.rewrite(files, `Changed ${model} to ${replacement} in ${names}.`);
}
