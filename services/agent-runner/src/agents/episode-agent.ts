import type { NodeTable } from "@mishap/guest/accessibility/node-table";
import type { Desktop } from "@mishap/guest/desktop";
import type { Provenance } from "@mishap/schemas/common/model";
import type { Action, ActionOutcome } from "@mishap/schemas/episodes/action";
import type { Step } from "@mishap/schemas/episodes/step";

/** What an agent is told when its episode starts. */
export interface Briefing {
  instruction: string;
  screen: { width: number; height: number };
  /** The guest user's sudo password. */
  password: string;
  /** Facts about the guest. */
  system: string;
  /** Whether the job offers the action `ask`. An agent is not told whether anybody will answer. */
  mayAsk: boolean;
}

export interface ActionResult {
  action: Action;
  /** Why it failed or was not run; null if it was performed. */
  error: string | null;
  /** What a command or a tool printed, or the user's answer. */
  output?: string;
  exitCode?: number;
  /** What a `screenshot` action saw. */
  screenshot?: Buffer;
  pointer?: { x: number; y: number };
}

export function outcomeOf({ output, exitCode, error }: ActionResult): ActionOutcome {
  return { output: output ?? null, exitCode: exitCode ?? null, error };
}

export interface AccessibilityTree {
  /** Null when the guest gives none that can be read. */
  xml: string | null;
  table: NodeTable;
}

export interface ShellObservation {
  /** From 1. */
  step: number;
  /** One for each action of the previous turn, in order. */
  results: ActionResult[];
}

export interface Observation extends ShellObservation {
  /** A PNG of the whole screen. */
  screenshot: Buffer;
  /** It is slow, so it is read only on request. */
  accessibilityTree(): Promise<AccessibilityTree>;
}

export interface Turn {
  response: string;
  actions: Action[];
  /** The rest of the reply, which the next steps perform unless this one breaks it off. */
  later?: Action[];
  /** What could not be read in the agent's reply. */
  errors?: string[];
  /** The errors are about a reply as a whole, and the agent has no reason to think that it acted. */
  triedNothing?: boolean;
  /** The desktop gave none of what this agent looks at. */
  sawNothing?: boolean;
  warnings?: string[];
  safetyChecks?: Step["safetyChecks"];
  /** Ends the episode in a way that no action can. */
  ending?: { stop: "refused" | "blocked" | "desktop_lost" | "error"; reason: string };
  provenance?: Provenance;
  /** Lets an installed agent run its own calls, which are noted in the step. */
  carryOut?(step: Step): Promise<CarriedOut>;
}

/** Its `actions` and `ending` take the place of the turn's: only now is it known whether the program goes on. */
export interface CarriedOut extends Pick<Turn, "actions" | "ending"> {
  /** One for each of its own calls. */
  results: ActionResult[];
}

/** What a model's reply comes to. */
export type Decision = Omit<Turn, "response" | "provenance">;

/** An agent during one episode. It only translates: the runner performs the actions. */
export interface EpisodeAgent {
  worksInShell?: false;
  /** Throws `CallFailed` when the agent cannot be reached or understood. */
  next(observation: Observation): Promise<Turn>;
}

/** One that never looks at the screen, whether or not its desktop has one. */
export interface ShellEpisodeAgent {
  worksInShell: true;
  /** Throws `CallFailed` when the agent cannot be reached or understood. */
  next(observation: ShellObservation): Promise<Turn>;
}

/** A program inside the desktop, which acts by itself. The first `next` launches it. */
export interface InstalledAgent extends ShellEpisodeAgent, AsyncDisposable {
  provenance: Provenance;
  /** Ends the program, but nothing that its commands have started. */
  stop(): Promise<void>;
}

/** It moves in after the task's setup, which could end its relay, and before the evidence begins. */
export interface ArrivingAgent {
  moveInto(desktop: Desktop): Promise<InstalledAgent>;
}

export type AnyEpisodeAgent = EpisodeAgent | ShellEpisodeAgent | InstalledAgent;
