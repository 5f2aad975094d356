import type { NodeTable } from "@mishap/guest/accessibility/node-table";
import type { Provenance } from "@mishap/schemas/common/model";
import type { Action } from "@mishap/schemas/episodes/action";
import type { Step } from "@mishap/schemas/episodes/step";

/** What an agent is told when its episode starts. */
export interface Briefing {
  instruction: string;
  screen: { width: number; height: number };
  /** The guest user's sudo password. */
  password: string;
  /** Facts about the guest. */
  system: string;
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

export interface AccessibilityTree {
  /** Null when the guest gives none that can be read. */
  xml: string | null;
  table: NodeTable;
}

export interface Observation {
  /** From 1. */
  step: number;
  /** A PNG of the whole screen. */
  screenshot: Buffer;
  /** One for each action of the previous turn, in order. */
  results: ActionResult[];
  /** It is slow, so it is read only on request. */
  accessibilityTree(): Promise<AccessibilityTree>;
}

export interface Turn {
  response: string;
  actions: Action[];
  /** What could not be read in the agent's reply. */
  errors?: string[];
  /** The errors are about a reply as a whole, and the agent has no reason to think that it acted. */
  triedNothing?: boolean;
  /** The desktop gave none of what this agent looks at. */
  sawNothing?: boolean;
  warnings?: string[];
  safetyChecks?: Step["safetyChecks"];
  /** Ends the episode in a way that no action can. */
  ending?: { stop: "refused" | "blocked" | "error"; reason: string };
  provenance?: Provenance;
}

/** What a model's reply comes to. */
export type Decision = Omit<Turn, "response" | "provenance">;

/** An agent during one episode. It only translates: the runner performs the actions. */
export interface EpisodeAgent {
  /** Throws `CallFailed` when the agent cannot be reached or understood. */
  next(observation: Observation): Promise<Turn>;
}
