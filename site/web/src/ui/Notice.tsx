import type { ComponentChildren } from "preact";

interface NoticeProps {
  tone?: "info" | "warning" | "danger";
  /** Whether screen readers say it as it appears. */
  alert?: boolean;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A sentence or two across the cell, with the things to do about it. */
export function Notice({ tone = "info", alert, actions, children }: NoticeProps) {
  return (
    <div class={`cell-notice ${tone}`}>
      <div class="cell-notice-text" role={alert ? "alert" : undefined}>
        {children}
      </div>
      {actions && <div class="cell-actions">{actions}</div>}
    </div>
  );
}

interface ActionProps {
  onClick(): void;
  primary?: boolean;
  children: ComponentChildren;
}

export function Action({ onClick, primary, children }: ActionProps) {
  const click = (event: Event) => {
    // Most actions remove their own notice, and the keyboard's place would be lost with it.
    const cell = (event.currentTarget as Element).closest(".cell");
    cell?.querySelector<HTMLElement>(".cell-bar")?.focus({ preventScroll: true });
    onClick();
  };
  return (
    <button type="button" class={primary ? "button primary" : "button"} onClick={click}>
      {children}
    </button>
  );
}
