import { Icon, type IconName } from "./Icon.tsx";

interface ToolProps {
  icon: IconName;
  label: string;
  expanded?: boolean;
  class?: string;
  onClick(): void;
}

/** A button that shows an icon alone. */
export function Tool({ icon, label, expanded, class: extra = "", onClick }: ToolProps) {
  return (
    <button
      type="button"
      class={`button quiet cell-tool ${extra}`}
      title={label}
      aria-label={label}
      aria-expanded={expanded}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
