/** The part of Settings in which device models are chosen, downloaded, added and deleted. */

import { signal } from "@preact/signals-core";
import { useEffect, useState } from "preact/hooks";
import styles from "../../styles/device-models.css" with { type: "text" };
import { failureOf } from "../engine/fault.ts";
import type { Call, Failure, Listed, Progress } from "../engine/protocol.ts";
import { Note } from "../keys/dialog/Note.tsx";
import { chooseModel, modelOf } from "../keys/store.ts";
import { addStyles } from "../ui/styles.ts";
import { count } from "../ui/words.ts";
import { call } from "./frame.ts";
import { Working } from "./Working.tsx";
import { factsOf, memoryWarning, size } from "./words.ts";

addStyles(styles);

// These outlive the dialog, so a download goes on when it is closed.
const survey = signal<{ models: Listed[]; threads: number; hasGpu: boolean }>();
const failure = signal<Failure>();
const task = signal<{ id?: string; progress?: Progress; cancel(): void }>();

async function refresh(): Promise<void> {
  try {
    survey.value = await call({}, "survey");
  } catch (error) {
    failure.value = failureOf(error);
  }
}

/** One thing at a time. `id` is the model whose row shows the progress. */
async function perform(work: (asked: Partial<Call>) => Promise<unknown>, id?: string) {
  if (task.value) return;
  const abort = new AbortController();
  const started = { id, cancel: () => abort.abort() };
  const show = (progress: Progress) => {
    task.value = { ...started, progress };
  };
  task.value = started;
  failure.value = undefined;
  try {
    await work({ signal: abort.signal, show });
  } catch (error) {
    if (!abort.signal.aborted) failure.value = failureOf(error);
  }
  await refresh();
  task.value = undefined;
}

export function Models() {
  useEffect(() => {
    failure.value = undefined;
    refresh();
  }, []);
  useEffect(() => {
    document.getElementById("device-failure")?.scrollIntoView({ block: "nearest" });
  }, [failure.value]);
  const { models = [], threads = 1, hasGpu = false } = survey.value ?? {};
  const rows = (isChat: boolean) =>
    models
      .filter(({ use }) => (use === "chat") === isChat)
      .map((model) => <Row key={model.id} model={model} />);
  return (
    <>
      <div id="device-failure" role="alert">
        {failure.value && (
          <Note tone="danger">
            <p>
              <strong>{failure.value.message}</strong> {failure.value.next}
            </p>
          </Note>
        )}
      </div>
      {survey.value && (
        <>
          <fieldset class="device-models">
            <legend>Model</legend>
            {rows(true)}
          </fieldset>
          <Adding />
          <fieldset class="device-models">
            <legend>Offered when a program needs them</legend>
            {rows(false)}
          </fieldset>
          <p class="settings-hint">
            Here it runs on {hasGpu ? "the GPU" : `the processor, with ${count(threads, "thread")}`}
            .
          </p>
        </>
      )}
    </>
  );
}

function Row({ model }: { model: Listed }) {
  const { id, name, use, kept, isWhole } = model;
  const act = (label: string, action: "download" | "remove") => (
    <button
      type="button"
      class="button"
      aria-label={`${label}: ${name}`}
      aria-disabled={!!task.value}
      onClick={() => perform((asked) => call(asked, action, id).then(() => after(action)), id)}
    >
      {label}
    </button>
  );
  const after = (action: string) => {
    const isGone = action === "remove" && model.isAdded;
    if (isGone && modelOf("device") === id) chooseModel("device", "");
  };
  let state = kept ? `${size(kept)} of it is here.` : "";
  if (isWhole) state = "It is on this device.";
  return (
    <div class="device-model" data-testid="device-model" data-whole={isWhole}>
      {use === "chat" ? (
        <label>
          <input
            type="radio"
            name="device-model"
            checked={modelOf("device") === id}
            onChange={() => chooseModel("device", id)}
          />
          {name}
        </label>
      ) : (
        <strong>{name}</strong>
      )}
      <p class="settings-hint">
        {model.note} {factsOf(model)} <strong>{state || memoryWarning(model)}</strong>
      </p>
      {task.value?.id === id ? (
        <Task />
      ) : (
        <div class="device-actions">
          {!isWhole && model.origin && act(kept ? "Resume" : "Download the model", "download")}
          {(kept > 0 || model.isAdded) && act("Delete", "remove")}
        </div>
      )}
    </div>
  );
}

function Task() {
  const { progress, cancel } = task.value ?? {};
  return (
    <div class="device-actions">
      {progress && <Working progress={progress} />}
      <button type="button" class="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}

function Adding() {
  const [address, setAddress] = useState("");
  const addAddress = () =>
    perform(async (asked) => {
      chooseModel("device", await call(asked, "addAddress", address));
      setAddress("");
    });
  const addFile = (input: HTMLInputElement) => {
    const [file] = input.files ?? [];
    input.value = ""; // So that the same file can be chosen again.
    if (file) perform(async (asked) => chooseModel("device", await call(asked, "addFile", file)));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // It would submit the whole dialog.
    addAddress();
  };
  return (
    <details class="device-adding">
      <summary>Add a model of your own</summary>
      <label for="device-address">The address of a GGUF file</label>
      <div class="device-actions">
        <input
          id="device-address"
          type="text"
          inputMode="url"
          spellcheck={false}
          value={address}
          onInput={(event) => setAddress(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <button type="button" class="button" aria-disabled={!!task.value} onClick={addAddress}>
          Add
        </button>
      </div>
      <label for="device-file">Or a GGUF file from disk</label>
      <input
        id="device-file"
        type="file"
        disabled={!!task.value}
        onChange={(event) => addFile(event.currentTarget)}
      />
      {task.value && !task.value.id && <Task />}
    </details>
  );
}
