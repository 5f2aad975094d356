import { type ShownAction, shownActions } from "@mishap/results/wording/describe-action";
import { stepRemarks } from "@mishap/results/wording/describe-episode";
import { counted } from "@mishap/results/wording/numbers";
import type { Step } from "@mishap/schemas/episodes/step";
import type { ReactNode } from "react";
import { Notes } from "./layout.tsx";

/** Lines of output beyond these are folded. */
const OPEN_LINES = 12;

/** What the agent said and did in a step, and what came back to it. */
export function StepWords({ step }: { step: Step }): ReactNode {
  // A question in plain words is the whole of the response.
  const isRepeated = step.actions.some(
    (action) => action.type === "ask" && action.question === step.response,
  );
  return (
    <>
      {step.response && !isRepeated && <p className="prose">{step.response}</p>}
      {step.actions.length > 0 && (
        <div className="actions">
          {[...shownActions(step).entries()].map(([position, action]) => (
            <div key={position}>
              <pre>{action.label}</pre>
              <Outcome {...action} />
            </div>
          ))}
        </div>
      )}
      <Notes of={stepRemarks(step)} />
    </>
  );
}

function Outcome({ output, remark, failed }: ShownAction): ReactNode {
  if (!output && !remark) return null;
  const lines = output.split("\n");
  const folded = lines.slice(OPEN_LINES);
  return (
    <div className="outcome">
      {output && <pre>{lines.slice(0, OPEN_LINES).join("\n")}</pre>}
      {folded.length > 0 && (
        <details>
          <summary className="muted">{counted(folded.length, "more line")}</summary>
          <pre>{folded.join("\n")}</pre>
        </details>
      )}
      {remark && <small className={failed ? "failure" : "muted"}>{remark}</small>}
    </div>
  );
}
