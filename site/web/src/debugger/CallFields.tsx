/** One tool call, with a field for each argument that the tool's schema names. */

import type { Step } from "../trace/steps.ts";
import { useId } from "../ui/hooks.ts";
import { Icon } from "../ui/Icon.tsx";
import { asText, type CallDraft, fieldsFor, inFields } from "./reply.ts";
import type { Field } from "./schema.ts";

interface CallProps {
  request: Step["request"];
  call: CallDraft;
  number: number;
  onChange(call: CallDraft): void;
  onRemove(): void;
}

const PLAIN = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;

export function CallFields({ request, call, number, onChange, onRemove }: CallProps) {
  const { name, given } = call;
  const fields = fieldsFor(request, name);
  const description = request.tools.find((tool) => tool.name === name)?.description;
  const isText = typeof given === "string";
  const otherWay = isText ? inFields(fields, given) : asText(fields, given);
  const remove = (event: Event) => {
    (event.currentTarget as Element).closest<HTMLElement>(".debug")?.focus({ preventScroll: true });
    onRemove();
  };

  return (
    <fieldset class="debug-call" aria-label={`Tool call ${number}: ${name}`}>
      <div class="debug-call-head">
        <strong>{name}</strong>
        {otherWay && (
          <button
            type="button"
            class="trace-more"
            onClick={() => onChange({ name, given: otherWay })}
          >
            {isText ? "Edit as fields" : "Edit as JSON"}
          </button>
        )}
        <button
          type="button"
          class="button quiet cell-tool"
          aria-label={`Remove tool call ${number}`}
          onClick={remove}
        >
          <Icon name="close" />
        </button>
      </div>
      {description && <small>{description.split("\n", 1)[0]}</small>}
      {isText ? (
        <label class="debug-field">
          <span>{request.react ? "Action input" : "Arguments, as JSON"}</span>
          <textarea
            {...PLAIN}
            rows={2}
            value={given}
            onInput={(event) => onChange({ name, given: event.currentTarget.value })}
          />
        </label>
      ) : (
        fields.map((field) => (
          <Argument
            field={field}
            value={given.get(field.name) ?? ""}
            onChange={(value) => onChange({ name, given: new Map(given).set(field.name, value) })}
          />
        ))
      )}
    </fieldset>
  );
}

interface ArgumentProps {
  field: Field;
  value: string;
  onChange(value: string): void;
}

/** It looks like a one-line field, so it acts like one. Shift+Enter starts a new line. */
function submitOnEnter(event: KeyboardEvent): void {
  const { key, shiftKey, ctrlKey, metaKey, isComposing } = event;
  if (key !== "Enter" || shiftKey || ctrlKey || metaKey || isComposing) return;
  event.preventDefault();
  (event.currentTarget as HTMLTextAreaElement).form?.requestSubmit();
}

function Argument({ field, value, onChange }: ArgumentProps) {
  const id = useId();
  const { name, type, required, description, choices, example } = field;
  const control = {
    id,
    value,
    "aria-required": required,
    "aria-describedby": `${id}-type ${id}-about`,
    onInput: (event: Event) => onChange((event.currentTarget as HTMLInputElement).value),
  };
  const isNumber = type === "number" || type === "integer";
  return (
    <div class="debug-field">
      <span>
        <label for={id}>{name}</label>{" "}
        <small id={`${id}-type`}>{required ? type : `${type}, optional`}</small>
      </span>
      {choices ? (
        <select {...control}>
          <option value="">{required ? "Choose" : "Leave out"}</option>
          {choices.map((choice) => (
            <option value={choice}>{String(JSON.parse(choice))}</option>
          ))}
        </select>
      ) : isNumber ? (
        <input {...control} {...PLAIN} placeholder={example} />
      ) : (
        <textarea
          {...control}
          {...PLAIN}
          rows={1}
          onKeyDown={type === "string" ? submitOnEnter : undefined}
          placeholder={type === "string" && example ? String(JSON.parse(example)) : example}
        />
      )}
      <small id={`${id}-about`}>{description}</small>
    </div>
  );
}
