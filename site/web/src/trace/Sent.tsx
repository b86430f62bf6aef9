/** What a request carried. The model remembers nothing, so that is the whole conversation. */

import { withoutKeys } from "../keys/secrets.ts";
import type { Part } from "../run/events.ts";
import { count, number } from "../ui/words.ts";
import { Excerpt } from "./Excerpt.tsx";
import { asArguments } from "./json.ts";
import type { Step } from "./steps.ts";

const LABELS: Record<Part["kind"], string> = {
  system: "System",
  user: "User",
  assistant: "Model",
  thought: "Thought",
  tool_call: "Tool call",
  tool_result: "Result",
};
const MAX_BLOCKS = 10;

export function Sent({ step, previous, verb }: { step: Step; previous?: Step; verb: string }) {
  const { parts, added, tools } = step.request;
  const repeated = Math.max(0, parts - added.length);
  const names = (of?: Step) => of?.request.tools.map((tool) => tool.name).join(", ") ?? "";
  return (
    <>
      <p class="trace-who trace-request">
        Your code {verb}
        <span class="trace-blocks" aria-hidden="true">
          {Array.from({ length: Math.min(repeated, MAX_BLOCKS) }, () => (
            <i />
          ))}
          {added.slice(0, MAX_BLOCKS).map(() => (
            <b />
          ))}
        </span>{" "}
        <span class="trace-count">
          {repeated ? `${number(repeated)} again, ${added.length} new` : count(parts, "part")}
        </span>
      </p>
      <dl class="trace-parts">
        {added.map((part) => (
          <Added part={part} answers={step.calls.get(part)} />
        ))}
        {names(step) !== names(previous) && (
          <>
            <dt>Tools</dt>
            <dd class="trace-offered">
              {tools.map((tool) => (
                <>
                  <code title={tool.description && withoutKeys(tool.description)}>
                    {tool.name}
                  </code>{" "}
                </>
              ))}
              {!tools.length && "none"}
            </dd>
          </>
        )}
      </dl>
    </>
  );
}

function Added({ part, answers }: { part: Part; answers?: { step: number; call: Part } }) {
  const text = part.kind === "tool_call" ? `${part.name}(${asArguments(part.text)})` : part.text;
  return (
    <>
      <dt>{answers ? LABELS.tool_result : LABELS[part.kind]}</dt>
      <dd>
        {answers ? (
          <span class="trace-offered">
            of <code>{answers.call.name}</code> from step {answers.step}
          </span>
        ) : (
          <Excerpt text={text} length={140} />
        )}
      </dd>
    </>
  );
}
