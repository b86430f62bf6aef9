import { openSettings } from "../keys/mount.ts";
import { isReady, modelOf } from "../keys/store.ts";
import { Icon } from "../ui/Icon.tsx";
import type { Controller } from "./controller.ts";
import { namedModel } from "./model/literals.ts";
import { nameOf } from "./model/providers.ts";

const SHORTCUT = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "Cmd+Enter" : "Ctrl+Enter";

/** Run, Step and Stop, and who will answer. */
export function Bar({ cell }: { cell: Controller }) {
  const { busy, provider } = cell;
  const model = (provider !== "device" && namedModel(cell.draft.files)) || modelOf(provider);
  const detail = provider === "practice" ? "scripted" : model || "no model chosen";
  const pause = cell.execution?.pause;
  // `aria-disabled`, since a button that is disabled as it is pressed drops the keyboard's focus.
  return (
    <div class="cell-bar" tabIndex={-1}>
      <button
        type="button"
        class="button primary"
        title={SHORTCUT}
        aria-keyshortcuts="Control+Enter Meta+Enter"
        aria-disabled={busy}
        onClick={() => cell.run()}
      >
        <Icon name="play" />
        Run
      </button>
      <button
        type="button"
        class="button cell-step"
        title={pause ? "Send this request" : "Pause before each model request"}
        aria-disabled={pause ? !!pause.difference : busy}
        onClick={() => cell.step()}
      >
        <Icon name="step" />
        <span>Step</span>
      </button>
      <button
        type="button"
        class="button cell-stop"
        aria-disabled={!busy}
        onClick={() => cell.stop()}
      >
        <Icon name="stop" />
        Stop
      </button>
      <button
        type="button"
        class="button quiet cell-model"
        data-testid="cell-model"
        title="Who will answer when you press Run. Change it in Settings."
        onClick={() => openSettings(provider === "practice" ? undefined : provider)}
      >
        <span class="cell-model-provider">{nameOf(provider)}</span>{" "}
        <span class="cell-model-name">{isReady(provider) ? detail : "no key"}</span>
      </button>
    </div>
  );
}
