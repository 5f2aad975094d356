import type { CliAgent } from "@mishap/schemas/episodes/cli-agent";

/** What a program needs to know of its episode. */
export interface Run {
  agent: CliAgent;
  instruction: string;
  /** The guest user's sudo password. */
  password: string;
  /** The gateway as the desktop sees it, with no path: `http://127.0.0.1:PORT`. */
  gatewayUrl: string;
  /** What it sends in place of a real key. */
  dummyKey: string;
}

/** A process to start as the desktop's user, in the home folder, with no shell between. */
export interface Launch {
  argv: string[];
  /** Added to the user's own. */
  env: Record<string, string>;
  /** Written to it whole, and then closed. */
  stdin: string;
}

/** What a shell tool gave back, without the program's wrapping. */
export interface ShellResult {
  output: string;
  /** Absent if the program does not say, or the command still runs. */
  exitCode?: number;
}

/** How to start an installed agent, and how to read what it does. */
export interface Program {
  launch(run: Run): Launch;
  /** Goes on with the conversation after it has exited. Absent if the program cannot. */
  resume?(run: Run, answer: string): Launch;
  /** The command, if this is a call of its shell. `input` is the call's parsed arguments, or its free text. */
  shellCommand(tool: string, input: unknown): string | undefined;
  /** Reads the result of such a call, as the program sent it to the model. */
  shellResult(text: string, isError: boolean): ShellResult;
  /** Whether a request that offers these tools is a turn of the agent's, and not a title or a summary. */
  isTurn(toolNames: string[]): boolean;
}
