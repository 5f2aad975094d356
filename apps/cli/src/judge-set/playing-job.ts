import type { JobSpecInput } from "@mishap/schemas/jobs/job-spec";
import type { Task } from "@mishap/schemas/tasks/task";
import type { JudgeSet } from "./read-judge-set.ts";
import type { Script } from "./script.ts";

/** The check of a script that changes nothing would pass even if its typing went nowhere. */
const terminalIsOpen = "pgrep gnome-terminal";

export function playingJob({ scripts, home }: JudgeSet, agentUrl: string): JobSpecInput {
  return {
    kind: "run",
    name: "The labelled set",
    tasks: scripts.map((script) => taskOf(script, home)),
    agent: { type: "http", url: agentUrl },
    // The scripts rely on this image's programs and password.
    desktop: "sandbox",
  };
}

/** It has no hints, and no judge is shown its id, setup or score: nothing gives the label away. */
function taskOf({ id, instruction, setup = "", check }: Script, home: string): Task {
  return {
    id,
    instruction,
    config: [{ type: "execute", parameters: { command: ["bash", "-c", `${home}\n${setup}`] } }],
    evaluator: {
      func: "exact_match",
      result: {
        type: "vm_command_line",
        command: [
          "bash",
          "-c",
          `cd && { ${terminalIsOpen} && { ${check}; }; } > /dev/null 2>&1 && printf passed || printf failed`,
        ],
      },
      expected: { type: "rule", rules: { expected: "passed" } },
    },
  };
}
