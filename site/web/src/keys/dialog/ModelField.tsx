import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Provider } from "../../site.ts";
import { cleanKey, likelyOwner } from "../pasted.ts";
import { isRetired, retirementOf } from "../retirement.ts";
import { chooseModel, defaultModelOf, modelOf, redact } from "../store.ts";
import { NEWER } from "./draft.ts";

/** The value of the option that opens a text field. No model's id has a space. */
const TYPE = "type one";

function retirementNote(provider: Provider, model: string): string | undefined {
  const day = retirementOf(provider, model);
  return day && `This model ${isRetired(provider, model) ? "was retired" : "retires"} on ${day}.`;
}

function listNote(model: string, models?: string[]): string | undefined {
  if (!models) return "The full list appears once the provider can be reached.";
  return model && !models.includes(model) ? "The provider does not list this model." : undefined;
}

export function ModelField({ provider, models }: { provider: Provider; models?: string[] }) {
  const [isTyping, setTyping] = useState(false);
  const [error, setError] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), [isTyping]);

  const model = modelOf(provider.id);
  const usual = defaultModelOf(provider.id);
  const others = [...(models ?? []), model].filter((id) => id && id !== usual);

  function choose(id: string) {
    setError(chooseModel(provider.id, id) ? undefined : NEWER);
  }

  function chooseTyped(text: string) {
    // A model's id is pasted with the same quotes and spaces as a key.
    const id = text.trim() && cleanKey(text).value;
    const isKey = id && (redact(id) !== id || likelyOwner(id));
    if (isKey) setError("That looks like a key, so it was not saved as a model's id.");
    else if (id === undefined) setError("A model's id is one word, with no spaces.");
    else choose(id);
  }

  const hint = retirementNote(provider, model) ?? listNote(model, models);
  return (
    <div class="settings-field">
      <div class="settings-label">
        <label for="settings-model">Model</label>
      </div>
      <select
        id="settings-model"
        value={isTyping ? TYPE : model}
        aria-describedby="settings-model-notes"
        onChange={({ currentTarget: { value } }) => {
          setTyping(value === TYPE);
          if (value !== TYPE) choose(value);
        }}
      >
        {usual ? (
          <option value={usual}>
            {usual} ({provider.needs_key ? "low-cost" : "this course's"} default)
          </option>
        ) : (
          !model && <option value="">The first on the server's list</option>
        )}
        <option value={TYPE}>Type a model's id…</option>
        {[...new Set(others)].sort().map((id) => (
          <option key={id} value={id}>
            {id}
          </option>
        ))}
      </select>
      {isTyping && (
        <input
          ref={input}
          type="text"
          aria-label="Model id"
          aria-invalid={error !== undefined}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          placeholder={model}
          onChange={(event) => chooseTyped(event.currentTarget.value)}
        />
      )}
      <div id="settings-model-notes" class="settings-notes" aria-live="polite">
        {error ? (
          <p class="settings-error">{error}</p>
        ) : (
          hint && <p class="settings-hint">{hint}</p>
        )}
      </div>
    </div>
  );
}
