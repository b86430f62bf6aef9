import { useLayoutEffect, useRef } from "preact/hooks";

interface NameFieldProps {
  label: string;
  name: string;
  /** Null when the learner gives up. */
  onDone(name: string | null): void;
}

/** Renames something in place. Enter saves, and Escape gives up. */
export function NameField({ label, name, onDone }: NameFieldProps) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(0, name.replace(/(?<=.)\.\w+$/, "").length);
  }, [name]);

  const submit = (event: Event) => {
    event.preventDefault();
    onDone(field.current?.value ?? name);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    // Otherwise it would also close the dialog, or leave full screen.
    event.preventDefault();
    event.stopPropagation();
    onDone(null);
  };
  return (
    <form class="name-field" onSubmit={submit} onKeyDown={onKeyDown}>
      <input ref={field} aria-label={label} defaultValue={name} {...AS_TYPED} />
      <button type="submit" class="button primary">
        Save
      </button>
      <button type="button" class="button" onClick={() => onDone(null)}>
        Cancel
      </button>
    </form>
  );
}

export const AS_TYPED = { autocomplete: "off", autocapitalize: "none", spellcheck: false } as const;

/** Puts the keyboard back on the Rename button of the row with this `data-row`, once it is drawn. */
export function focusRename(list: Element | null, row: string): void {
  const selector = `[data-row="${CSS.escape(row)}"] .rename`;
  setTimeout(() => list?.querySelector<HTMLElement>(selector)?.focus());
}
