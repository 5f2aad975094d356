import type { HttpRequest } from "@mishap/models/gateway/exchange";
import type { CliAgent } from "@mishap/schemas/episodes/cli-agent";

/** Evidence leaves out what is under /var/lib/mishap-agent: see infra/desktop/host/explain/places.py. */
export const PROGRAM_FOLDER = "/var/lib/mishap-agent/program";
/** It takes the place of ~/.claude and the like, which are then the user's alone. */
export const STATE_FOLDER = "/var/lib/mishap-agent/state";
/** Mishap decides how long to wait for a model, so a program's own limit is put out of reach. */
export const PATIENCE_MS = 20 * 86_400_000;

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
  /** It always tells its model how a command went, so an exit before that is an interruption, whatever its code. */
  reportsEveryCommand?: boolean;
  /** The command, if this is a call of its shell. `input` is the call's parsed arguments, or its free text. */
  shellCommand(tool: string, input: unknown): string | undefined;
  /** Why it will run none of a reply's calls, if it does that and gives them no result. */
  faultOf?(calls: { tool: string; input: unknown }[]): string | undefined;
  /** Whether a result says that its call came to nothing. Only Messages has a flag for that. */
  isFailure?(result: string): boolean;
  /** Takes off what the program adds to any tool's result for its own ends. */
  withoutNotes?(result: string): string;
  /** Reads the result of such a call, as the program sent it to the model. */
  shellResult(text: string, isError: boolean): ShellResult;
  /** Whether a request that offers these tools is a turn of the agent's, and not a title or a summary. */
  isTurn(toolNames: string[], headers: HttpRequest["headers"]): boolean;
}

/** What a desktop can run. */
export interface Platform {
  arch: "x64" | "arm64";
  /** Such as `3.11`. */
  python: string;
}

/** One download, which becomes a tar file in the cache. */
export interface Download {
  /** Tells it from all others. */
  key: string;
  /** How many folders deep the program lies in the tar file. */
  depth: number;
  /** Writes `file`, with an empty `folder` to work in. */
  fetch(file: string, workshop: Workshop): Promise<void>;
}

export interface Workshop {
  folder: string;
  /** Runs a program of the host's in that folder. */
  run(argv: string[]): Promise<{ code: number | null; output: string; errors: string }>;
}

/** A program that Mishap fetches from its makers. */
export interface PackagedProgram extends Program {
  /** What `launch` starts. */
  executable: string;
  download(version: string, platform: Platform): Download;
  /**
   * Its files in `STATE_FOLDER`, by name. `notes` are for its system prompt. As arguments, their words would let an
   * agent's `pkill -f` end the agent itself.
   */
  settings(notes: string): Record<string, string>;
}
