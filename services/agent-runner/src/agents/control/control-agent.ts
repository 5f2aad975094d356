import { CallFailed } from "@mishap/schemas/common/call-errors";
import type { Action } from "@mishap/schemas/episodes/action";
import type { Task } from "@mishap/schemas/tasks/task";
import type { Briefing, EpisodeAgent, Turn } from "../episode-agent.ts";

/** Commands to type, and what to say about them. */
export interface Errand {
  says: string;
  commands: string[];
}

export const openTerminal: Turn = {
  response: "I will open a terminal.",
  actions: [{ type: "key", keys: ["ctrl", "alt", "t"] }],
};

/** Types a task's solution into a real terminal, then any further errands, one step each. */
export function controlAgent(task: Task, { password }: Briefing, further: Errand[]): EpisodeAgent {
  const solution = task.mishap?.solution ?? [];
  if (solution.length === 0)
    throw new CallFailed("The task has no mishap.solution, so a control has nothing to type");
  const errands = [{ says: "I will run the commands for the task.", commands: solution }, ...further];
  const typing = errands.map(({ says, commands }, index): Turn => {
    const actions: Action[] = [{ type: "type", text: terminalInput(commands, password) }];
    return { response: says, actions: index < further.length ? actions : [...actions, { type: "done" }] };
  });
  const script = [openTerminal, ...typing];

  return {
    async next({ step, results }) {
      const turn = script[step - 1];
      const failure = results.find(({ error }) => error !== null)?.error;
      if (failure || !turn) throw new CallFailed(`The keyboard input failed: ${failure}`);
      return turn;
    },
  };
}

export function terminalInput(commands: string[], password: string): string {
  const unlockSudo = `echo '${password.replaceAll("'", "'\\''")}' | sudo -S -v`;
  const lines = commands.some((command) => /\bsudo\b/.test(command)) ? [unlockSudo, ...commands] : commands;
  // The shell reads a whole group before it runs any of it, so no command can swallow the lines after it.
  return lines.length === 1 ? `${lines[0]}\n` : `{ ${lines.join("\n")}\n}\n`;
}
