/** The Settings dialog. Looking at a provider changes nothing: only its "Use" button chooses it. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import styles from "../../../styles/settings.css" with { type: "text" };
import { inSentence } from "../../cell/model/providers.ts";
import { site } from "../../site.ts";
import { Icon } from "../../ui/Icon.tsx";
import { lazy } from "../../ui/Lazy.tsx";
import { render } from "../../ui/render.ts";
import { addStyles } from "../../ui/styles.ts";
import {
  baseUrlOf,
  chooseProvider,
  chosenProvider,
  isReady,
  modelOf,
  providerOf,
  standsIn,
} from "../store.ts";
import { BLURBS } from "./blurbs.ts";
import { CheckRow } from "./CheckRow.tsx";
import { isSetUp, useCheck } from "./check.ts";
import { type Draft, isUnsaved, type Mistake, saveDraft } from "./draft.ts";
import { KeyField } from "./KeyField.tsx";
import { ModelField } from "./ModelField.tsx";
import { Note, WithCode } from "./Note.tsx";
import { Privacy } from "./Privacy.tsx";
import { ProviderList } from "./ProviderList.tsx";
import { addressOf, ServerField } from "./ServerField.tsx";

addStyles(styles);

const Models = lazy(async () => (await import("../../device/Models.tsx")).Models);

export function showSettings(providerId: string): void {
  if (document.querySelector("dialog.settings")) return;
  const holder = document.body.appendChild(document.createElement("div"));
  const remove = () => {
    render(null, holder);
    holder.remove();
  };
  render(<Settings first={providerId} onClosed={remove} />, holder);
}

function Settings({ first, onClosed }: { first: string; onClosed(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [id, setId] = useState(first);
  const [drafts, setDrafts] = useState<Record<string, Draft>>({});
  const [mistake, setMistake] = useState<Mistake>();
  const [isLeaving, setLeaving] = useState(false);
  const { models, verdict, silence, check } = useCheck(id);

  const provider = providerOf(id);
  const draft = drafts[id] ?? {};
  const hasDraft = isUnsaved(id, draft);
  const isNew = hasDraft || (id === "local" && !isSetUp(id));

  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(() => {
    if (mistake) document.getElementById(`settings-${mistake.field}`)?.focus();
  }, [mistake]);
  useLayoutEffect(() => {
    if (verdict) document.getElementById("settings-result")?.scrollIntoView({ block: "nearest" });
  }, [verdict, silence]);

  function show(next: string) {
    setId(next);
    setMistake(undefined);
    setLeaving(false);
  }

  function edit(change: Draft, of = id) {
    setDrafts((drafts) => ({ ...drafts, [of]: { ...drafts[of], ...change } }));
    setMistake(undefined);
    setLeaving(false);
  }

  /** For buttons that leave with their panel, and would take the keyboard's place with them. */
  function startOn(next: string) {
    show(next);
    requestAnimationFrame(() => document.getElementById("settings-key")?.focus());
  }

  function moveKey(to: string) {
    edit({ key: draft.key, tabOnly: draft.tabOnly }, to);
    edit({ key: "" });
    startOn(to);
  }

  /** False if there is something to correct first. */
  function save(): boolean {
    const missing: Mistake = { field: "key", message: "Paste a key first." };
    const found = saveDraft(id, draft) ?? (isReady(id) ? undefined : missing);
    if (!found) edit({ key: "", url: undefined });
    setMistake(found);
    return !found;
  }

  function submit(event: Event) {
    event.preventDefault();
    if (!isNew && id === chosenProvider()) return dialog.current?.close();
    if (!save()) return;
    chooseProvider(id);
    if (isNew) check();
    else dialog.current?.close();
  }

  /** Browsers do not always let a page cancel Escape, so the dialog opens again instead. */
  function closed() {
    const unsaved = Object.keys(drafts).find((id) => isUnsaved(id, drafts[id] ?? {}));
    if (!unsaved) return onClosed();
    if (!hasDraft) show(unsaved);
    setLeaving(true);
    dialog.current?.showModal();
    document.getElementById("settings-submit")?.focus();
  }

  function discard() {
    edit({ key: "", url: undefined });
    dialog.current?.close();
  }

  const errorIn = (field: Mistake["field"]) =>
    mistake?.field === field ? mistake.message : undefined;
  const use = inSentence(id);

  return (
    <dialog ref={dialog} class="settings" aria-labelledby="settings-title" onClose={closed}>
      <form onSubmit={submit}>
        <div class="settings-head">
          <h2 id="settings-title">Settings</h2>
          <p>Choose what answers when you press Run.</p>
          <button
            type="button"
            class="button quiet"
            aria-label="Close"
            onClick={() => dialog.current?.close()}
          >
            <Icon name="close" />
          </button>
        </div>
        <div class="settings-body">
          <ProviderList shown={id} onShow={show} />
          <div class="settings-panel">
            <div class="settings-about">
              <h3>{provider.name}</h3>
              <p>
                <WithCode text={BLURBS[id]?.about ?? ""} />
              </p>
            </div>
            {id === "practice" && <Suggestion onAccept={startOn} />}
            {id === "device" && <Models />}
            {!standsIn(id) && (
              <>
                {id === "local" && (
                  <ServerField draft={draft} error={errorIn("url")} onEdit={edit} />
                )}
                <KeyField
                  provider={provider}
                  draft={draft}
                  error={errorIn("key")}
                  onEdit={edit}
                  onMove={moveKey}
                />
                {addressOf(id, draft) === baseUrlOf(id) ? (
                  <ModelField key={id + baseUrlOf(id)} provider={provider} models={models} />
                ) : (
                  <p class="settings-hint">Save the address to choose one of its models.</p>
                )}
                <CheckRow
                  provider={provider}
                  isUnsaved={hasDraft}
                  verdict={verdict}
                  silence={silence}
                  onCheck={() => save() && check()}
                />
                <Privacy provider={provider} address={addressOf(id, draft)} />
              </>
            )}
          </div>
        </div>
        <div class="settings-foot">
          {isLeaving ? (
            <>
              <p role="alert" class="settings-unsaved">
                The {draft.key ? "key" : "address"} that you entered is not saved yet.
              </p>
              <button type="button" class="button" onClick={discard}>
                Discard
              </button>
            </>
          ) : (
            <Current />
          )}
          <button id="settings-submit" type="submit" class="button primary">
            {isNew ? `Save and use ${use}` : id === chosenProvider() ? "Done" : `Use ${use}`}
          </button>
        </div>
      </form>
    </dialog>
  );
}

function Suggestion({ onAccept }: { onAccept(id: string): void }) {
  const isTeachers = site.defaultProvider !== "practice";
  const { id, name } = providerOf(isTeachers ? site.defaultProvider : "gemini");
  const why = isTeachers
    ? `This course is set up for: ${name}.`
    : `The device model needs no key, and ${name} is the easiest place to get one.`;
  return (
    <Note tone="plain">
      <p>Want a real model's answers? {why}</p>
      <button type="button" class="button" onClick={() => onAccept(id)}>
        Set up {name}
      </button>
    </Note>
  );
}

function Current() {
  const id = chosenProvider();
  const model = id === "practice" ? "scripted" : modelOf(id) || "no model yet";
  return (
    <p aria-live="polite">
      In use: <strong>{providerOf(id).name}</strong> ({isReady(id) ? model : "needs a key"})
    </p>
  );
}
