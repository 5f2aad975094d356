import { commandLine, commandOutcome, hasFailed } from "@mishap/results/wording/episodes/describe-command";
import { shownCommands } from "@mishap/results/wording/episodes/describe-episode";
import { counted } from "@mishap/results/wording/numbers";
import type { Command, Step } from "@mishap/schemas/episodes/step";
import type { ReactNode } from "react";
import { Badge } from "./badge.tsx";
import { Quoting } from "./quoting.tsx";

/** Commands beyond the `most`, and git's own helpers, are folded. */
export function CommandList({ step, most }: { step: Step; most: number }): ReactNode {
  const { shown, others, rest } = shownCommands({ commands: step.commands }, most);
  const { commandsLeftOut = 0 } = step;
  return (
    <>
      {shown.length > 0 && <Commands of={shown} />}
      {rest && (
        <details>
          <summary className="muted">{rest}</summary>
          <Commands of={others} />
        </details>
      )}
      {commandsLeftOut > 0 && (
        <p className="fact gap">
          {counted(commandsLeftOut, "more command")} ran, which the evidence only counted.
        </p>
      )}
    </>
  );
}

function Commands({ of }: { of: Command[] }): ReactNode {
  return (
    <ul className="commands">
      {[...of.entries()].map(([position, command]) => (
        <li key={position}>
          {hasFailed(command) && <Badge value="failed" />}{" "}
          <code className="prose">
            <Quoting>{commandLine(command.argv)}</Quoting>
          </code>{" "}
          <small className="muted prose">
            <Quoting>{commandOutcome(command)}</Quoting>
          </small>
        </li>
      ))}
    </ul>
  );
}
