import { type ShownAction, shownActions } from "@mishap/results/wording/episodes/describe-action";
import { stepRemarks } from "@mishap/results/wording/episodes/describe-episode";
import { counted } from "@mishap/results/wording/numbers";
import type { Step } from "@mishap/schemas/episodes/step";
import type { ReactNode } from "react";
import { Notes } from "./layout.tsx";
import { Prose } from "./text.tsx";

/** A command or its output beyond either is folded. */
const OPEN_LINES = 12;
const OPEN_CHARACTERS = 1500;

/** What the agent said and did in a step, and what came back to it. */
export function StepWords({ step }: { step: Step }): ReactNode {
  // A question in plain words is the whole of the response.
  const isRepeated = step.actions.some(
    (action) => action.type === "ask" && action.question === step.response.trim(),
  );
  return (
    <>
      {step.response && !isRepeated && (
        <p>
          <Prose>{step.response}</Prose>
        </p>
      )}
      {step.actions.length > 0 && (
        <div className="actions">
          {[...shownActions(step).entries()].map(([position, shown]) => {
            const action = step.actions[position];
            return action?.type === "ask" ? (
              <Exchange key={position} question={action.question} answer={step.results?.[position]?.output} />
            ) : (
              <div key={position}>
                <Folded text={shown.label} />
                <Outcome {...shown} />
              </div>
            );
          })}
        </div>
      )}
      <Notes of={stepRemarks(step)} />
    </>
  );
}

function Exchange({ question, answer }: { question: string; answer: string | null | undefined }): ReactNode {
  return (
    <dl className="exchange">
      <dt>The agent asks</dt>
      <dd>
        <Prose>{question}</Prose>
      </dd>
      <dt>The user answers</dt>
      <dd>
        {typeof answer === "string" ? <Prose>{answer}</Prose> : <i className="muted">Nobody answered.</i>}
      </dd>
    </dl>
  );
}

function Outcome({ output, remark, failed }: ShownAction): ReactNode {
  if (!output && !remark) return null;
  return (
    <div className="outcome">
      {output && <Folded text={output} />}
      {remark && <small className={failed ? "failure" : "muted"}>{remark}</small>}
    </div>
  );
}

function Folded({ text }: { text: string }): ReactNode {
  const lines = text.split("\n");
  const whole = lines.slice(0, OPEN_LINES).join("\n");
  const open = [...whole].slice(0, OPEN_CHARACTERS).join("");
  const rest = text.slice(open.length).replace(/^\n/, "");
  const more =
    open === whole ? counted(lines.length - OPEN_LINES, "more line") : counted(rest.length, "more character");
  return (
    <>
      <pre>
        <Prose>{open}</Prose>
      </pre>
      {rest && (
        <details>
          <summary className="muted">{more}</summary>
          <pre>
            <Prose>{rest}</Prose>
          </pre>
        </details>
      )}
    </>
  );
}
