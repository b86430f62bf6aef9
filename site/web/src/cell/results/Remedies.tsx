/** The one-click things to do about a problem. */

import { useState } from "preact/hooks";
import { listModels } from "../../keys/dialog/models.ts";
import { openSettings } from "../../keys/mount.ts";
import { chooseModel, modelOf, providerOf } from "../../keys/store.ts";
import type { Problem } from "../../run/events.ts";
import { site } from "../../site.ts";
import { Action } from "../../ui/Notice.tsx";
import type { Controller } from "../controller.ts";
import { RunWith, swapModel, UseModel } from "../model/Advice.tsx";
import { mentions } from "../model/literals.ts";
import { nameOf } from "../model/providers.ts";

type Remedy = "settings" | "practice" | "models" | "retry";

const REMEDIES: Record<Problem["kind"], Remedy[]> = {
  bad_key: ["settings", "practice"],
  no_key: ["settings", "practice"],
  browser_forbidden: ["settings", "practice"],
  no_credit: ["practice", "settings"],
  daily_limit: ["practice", "settings"],
  rate_limit: ["retry", "practice"],
  unknown_model: ["models", "practice"],
  context_too_long: ["settings"],
  bad_request: [],
  server_error: ["retry", "practice"],
  offline: ["retry", "practice"],
  cors: ["retry", "settings", "practice"],
  unreachable: ["retry", "settings", "practice"],
  refused: [],
  unsupported: ["practice"],
  device: ["retry", "settings", "practice"],
  load_failed: ["retry"],
  crashed: ["retry"],
};

interface RemediesProps {
  cell: Controller;
  problem: Problem;
  /** The provider of the run that had the problem. */
  provider: string;
}

export function Remedies({ cell, problem, provider }: RemediesProps) {
  // A program can forge a problem, so neither its kind nor its provider is taken on trust.
  const remedies = Object.hasOwn(REMEDIES, problem.kind) ? REMEDIES[problem.kind] : [];
  const blamed = Object.keys(site.providers).find(
    (id) => id === problem.provider && id !== "practice",
  );
  const draw = {
    retry: () => <Action onClick={() => cell.run(cell.standIn)}>Retry</Action>,
    settings: () => blamed && <Action onClick={() => openSettings(blamed)}>Open Settings</Action>,
    practice: () =>
      blamed && provider !== "practice" && <RunWith cell={cell} provider="practice" />,
    models: () => blamed && <Models cell={cell} provider={blamed} model={problem.model ?? ""} />,
  };
  const buttons = remedies.map((remedy) => draw[remedy]()).filter(Boolean);
  return buttons.length ? <div class="cell-actions">{buttons}</div> : null;
}

function Models({ cell, provider, model }: { cell: Controller; provider: string; model: string }) {
  const [models, setModels] = useState<string[] | "asking">();
  const [picked, setPicked] = useState("");
  // After one pick, the code names that model instead.
  const [inCode, setInCode] = useState(model);
  const named = mentions(cell.draft.files, inCode) ? inCode : model;
  const isNamed = mentions(cell.draft.files, named);
  const chosen = modelOf(provider);

  const list = async () => {
    setModels("asking");
    setModels((await listModels(providerOf(provider))) ?? []);
  };
  const use = (id: string) => {
    setInCode(id);
    if (isNamed) swapModel(cell, named, id);
    else if (chooseModel(provider, id)) {
      cell.update({ change: { message: `${nameOf(provider)} now answers with ${id}.` } });
    }
  };

  return (
    <>
      {isNamed && chosen && chosen !== named && (
        <UseModel cell={cell} model={named} instead={chosen} />
      )}
      {models === undefined && <Action onClick={list}>Choose a current model</Action>}
      {models === "asking" && <span>Asking {nameOf(provider)} for its models…</span>}
      {Array.isArray(models) && !models.length && (
        <>
          <span role="alert">{nameOf(provider)} gave no list of models.</span>
          <Action onClick={() => openSettings(provider)}>Open Settings</Action>
        </>
      )}
      {Array.isArray(models) && models.length > 0 && (
        <>
          <select
            aria-label={`Current models of ${nameOf(provider)}`}
            onChange={(event) => setPicked(event.currentTarget.value)}
          >
            {models.map((id) => (
              <option key={id}>{id}</option>
            ))}
          </select>
          <Action onClick={() => use(picked || (models[0] ?? ""))}>Use this model</Action>
        </>
      )}
    </>
  );
}
