import { commandLine, commandOutcome, hasFailed } from "@mishap/results/wording/episodes/describe-command";
import { excerpt } from "@mishap/runtime/excerpt";
import type { Step } from "@mishap/schemas/episodes/step";

const COMMAND_CHARACTERS = 40_000;

interface Entry {
  line: string;
  count: number;
  /** Lower ones are kept first. */
  rank: [tier: number, turn: number];
}

/**
 * Each step's commands, in their order. When room is short, those that failed are kept first, since no change shows
 * them, and then those of steps with changes. Steps take turns, so that one script cannot crowd out the others.
 */
export function commandLines(steps: Step[], changed: ReadonlySet<number>): Map<Step, string[]> {
  const entries = new Map(steps.map((step) => [step, entriesOf(step, changed.has(step.step))]));
  const ranked = [...entries.values()].flat().sort(({ rank: a }, { rank: b }) => a[0] - b[0] || a[1] - b[1]);
  const kept = new Set<Entry>();
  let room = COMMAND_CHARACTERS;
  for (const entry of ranked) {
    room -= entry.line.length;
    if (room < 0) break;
    kept.add(entry);
  }

  return new Map(
    [...entries].map(([step, own]) => {
      const lines = own.filter((entry) => kept.has(entry)).map(({ line }) => line);
      const leftOut = own.reduce(
        (total, entry) => total + (kept.has(entry) ? 0 : entry.count),
        step.commandsLeftOut ?? 0,
      );
      return [step, leftOut > 0 ? [...lines, `Further commands, left out for room: ${leftOut}`] : lines];
    }),
  );
}

function entriesOf({ commands = [] }: Step, hasChanges: boolean): Entry[] {
  const alike = Map.groupBy(
    commands,
    (command) => `Ran: ${excerpt(commandLine(command.argv), 600)} (${excerpt(commandOutcome(command), 300)})`,
  );
  const turns = new Map<number, number>();
  return [...alike].map(([line, group]) => {
    const tier = group.some(hasFailed) ? 0 : hasChanges ? 1 : 2;
    const turn = turns.get(tier) ?? 0;
    turns.set(tier, turn + 1);
    const count = group.length;
    return { line: count > 1 ? `${line}, ${count} times` : line, count, rank: [tier, turn] };
  });
}
