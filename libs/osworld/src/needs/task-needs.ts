import { isSetupType, needsGoogleAccount } from "@mishap/schemas/tasks/setup-step";
import type { Task } from "@mishap/schemas/tasks/task";
import { whyUnscorable } from "../scoring/choose-scorer.ts";
import { taskApps } from "./task-apps.ts";
import { whyNetwork } from "./why-network.ts";

export interface TaskNeeds {
  /** Named as OSWorld's domains are, such as `os` and `vs_code`; a tool is named as its command is. */
  apps: string[];
  /** In the guest. */
  network: boolean;
  whyNetwork: string | undefined;
  googleAccount: boolean;
  /** How many files the runner fetches to set the task up. */
  downloads: number;
  unsupportedSteps: string[];
  whyUnscorable: string | undefined;
}

/** What a task asks of a desktop and of the scorer, read from the task alone. */
export function taskNeeds(task: Task): TaskNeeds {
  const steps = task.config ?? [];
  const online = whyNetwork(task);
  return {
    apps: taskApps(task),
    network: online !== undefined,
    whyNetwork: online,
    googleAccount: steps.some(({ type }) => needsGoogleAccount(type)),
    downloads: steps.flatMap(({ type, parameters }) => (type === "download" ? parameters.files : [])).length,
    unsupportedSteps: [...new Set(steps.map(({ type }) => type))].filter((type) => !isSetupType(type)),
    whyUnscorable: whyUnscorable(task),
  };
}
