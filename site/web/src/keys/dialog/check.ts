/** What Settings knows from the provider itself: its models, and whether the key and model work. */

import { useEffect, useState } from "preact/hooks";
import type { Problem } from "../../run/events.ts";
import { checkProvider } from "../../run/index.ts";
import { site } from "../../site.ts";
import { PATIENCE_SECONDS, silenceOf } from "../silence.ts";
import { baseUrlOf, chooseModel, hasServer, keyOf, modelOf, providerOf } from "../store.ts";
import { LISTING_SECONDS, listModels } from "./models.ts";

export type Verdict = "checking" | "works" | Problem;

/** An answer is shown only while the settings that it was given for are still in force. */
const accountOf = (id: string) => JSON.stringify([id, baseUrlOf(id), keyOf(id)]);
const setupOf = (id: string) => accountOf(id) + modelOf(id);

export function isSetUp(id: string): boolean {
  return id === "local" ? hasServer() || id === site.defaultProvider : keyOf(id) !== undefined;
}

export function useCheck(id: string) {
  const [lists, setLists] = useState<Record<string, string[] | undefined>>({});
  const [verdicts, setVerdicts] = useState<Record<string, Verdict | undefined>>({});
  const [silences, setSilences] = useState<Record<string, string | undefined>>({});
  const account = accountOf(id);

  async function loadModels(signal?: AbortSignal): Promise<void> {
    const asked = accountOf(id);
    const models = await listModels(providerOf(id), signal);
    setLists((lists) => ({ ...lists, [asked]: models }));
    const first = models?.find((model) => model === providerOf(id).default_model) ?? models?.[0];
    if (first && !modelOf(id) && asked === accountOf(id)) chooseModel(id, first);
  }

  async function check(): Promise<void> {
    const record = (setup: string, verdict?: Verdict) =>
      setVerdicts((verdicts) => ({ ...verdicts, [setup]: verdict }));
    const asked = accountOf(id);
    const before = setupOf(id);
    const address = baseUrlOf(id);
    const advise = (advice?: string) => setSilences((all) => ({ ...all, [asked]: advice }));
    record(before, "checking");

    // A local server has no model to check until its list has been read.
    const { message, next } = silenceOf(address);
    const timer = setTimeout(advise, PATIENCE_SECONDS * 1000, `${message} ${next}`);
    const deadline = AbortSignal.timeout(LISTING_SECONDS * 1000);
    await loadModels(deadline);
    clearTimeout(timer);
    advise(undefined);
    if (deadline.aborted) {
      const words = silenceOf(address, LISTING_SECONDS);
      return record(before, { type: "problem", kind: "unreachable", ...words });
    }
    record(before, undefined);
    if (asked !== accountOf(id)) return;
    const setup = setupOf(id);
    record(setup, "checking");
    record(setup, (await checkProvider(id, advise)) ?? "works");
  }

  const verdict = verdicts[setupOf(id)];
  useEffect(() => {
    if (isSetUp(id) && !verdict && !lists[account]) loadModels();
  }, [account]);

  return { models: lists[account], verdict, silence: silences[account], check };
}
