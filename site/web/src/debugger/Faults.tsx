import type { Step } from "../trace/steps.ts";
import { useId } from "../ui/hooks.ts";
import type { Fault } from "./plan.ts";

interface FaultsProps {
  request: Step["request"];
  chosen: Fault;
  onChoose(fault: Fault): void;
}

export function Faults({ request, chosen, onChoose }: FaultsProps) {
  const name = useId();
  const hasTools = request.tools.length > 0;
  const malformed =
    request.format === "messages" && !request.react
      ? "A tool call whose arguments do not fit its schema."
      : "A tool call whose JSON breaks off.";
  const faults: [Fault, string, string][] = [
    ["rate_limit", "Rate limit", "HTTP 429. If your code or its SDK retries, that is a new step."],
    ["timeout", "Timeout", "No reply comes, as if the time had run out."],
    ["malformed", "Malformed arguments", hasTools ? malformed : "This request offers no tools."],
    ["unknown_tool", "Unknown tool", "A call to a tool that your code does not have."],
  ];
  return (
    <div class="debug-faults" role="radiogroup" aria-label="Fault">
      {faults.map(([fault, title, effect]) => (
        <label class="debug-choice">
          <input
            type="radio"
            name={name}
            checked={fault === chosen}
            disabled={fault === "malformed" && !hasTools}
            onChange={() => onChoose(fault)}
          />
          <span>
            {title} <small>{effect}</small>
          </span>
        </label>
      ))}
    </div>
  );
}
