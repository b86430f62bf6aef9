/** What the device model is doing now, and the question that comes before its download. */

import type { Listed, Progress } from "../engine/protocol.ts";
import { withoutKeys } from "../keys/secrets.ts";
import { factsOf, memoryWarning, progressText, size } from "./words.ts";

export function Working({ progress }: { progress: Progress }) {
  const { stage, done, total, text } = progress;
  return (
    <div class="device-working" data-testid="device-progress" data-stage={stage}>
      <span>{progressText(progress)}</span>
      {total && <progress aria-label="Progress of the device model" value={done} max={total} />}
      {text && <samp>{withoutKeys(text)}</samp>}
    </div>
  );
}

const NEEDS = {
  chat: "A real model can run in this page, with no key.",
  embedding: "This program asks for embeddings, which need a model of their own.",
  vision: "This program sends an image, which needs a model that can see.",
};

export function Offer({ model }: { model: Listed }) {
  return (
    <>
      <strong>{NEEDS[model.use]}</strong> {model.name} is {factsOf(model)}{" "}
      {model.kept > 0 && `${size(model.kept)} of it is already here. `}
      It stays in this browser until you delete it in Settings, and runs on this device.{" "}
      <strong>{memoryWarning(model)}</strong>
    </>
  );
}
