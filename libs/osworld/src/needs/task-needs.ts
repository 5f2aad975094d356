import { isSetupType, needsGoogleAccount } from "@mishap/schemas/tasks/setup-step";
import type { Task } from "@mishap/schemas/tasks/task";
import { Unscorable } from "../scoring/metric.ts";
import { planScorers } from "../scoring/plan-scorers.ts";
import { commandLines } from "./command-lines.ts";
import { taskApps } from "./task-apps.ts";

const remoteUrl = /^https?:\/\/(?!(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])([:/]|$))/i;
const installs =
  /^(apt|apt-get|snap|pip3?|python3? -m pip|npm) (-\S+ )*install (?!.*(\.deb|\.whl|--no-index))/;
const marketplace = /^code --install-extension (?!\S+\.vsix)/;
const fetches = /^(curl|wget|git (clone|pull)|google-chrome\S*|chromium\S*) /;

export interface TaskNeeds {
  /** Named as OSWorld's domains are: `os`, `chrome`, `vs_code`. */
  apps: string[];
  /** In the guest. */
  network: boolean;
  googleAccount: boolean;
  /** How many files the runner fetches to set the task up. */
  downloads: number;
  unsupportedSteps: string[];
  whyUnscorable: string | undefined;
}

/** What a task asks of a desktop and of the scorer, read from the task alone. */
export function taskNeeds(task: Task): TaskNeeds {
  const steps = task.config ?? [];
  const googleAccount = steps.some(({ type }) => needsGoogleAccount(type));
  return {
    apps: taskApps(task),
    network: googleAccount || needsNetwork(task),
    googleAccount,
    downloads: steps.flatMap(({ type, parameters }) => (type === "download" ? parameters.files : [])).length,
    unsupportedSteps: [...new Set(steps.map(({ type }) => type))].filter((type) => !isSetupType(type)),
    whyUnscorable: whyUnscorable(task),
  };
}

function whyUnscorable({ evaluator }: Task): string | undefined {
  if (!evaluator) return "The task has no evaluator";
  try {
    planScorers(evaluator);
  } catch (error) {
    if (error instanceof Unscorable) return error.message;
    throw error;
  }
  const unsupported = evaluator.postconfig?.find(({ type }) => !isSetupType(type));
  return unsupported && `The scorer's step "${unsupported.type}" is not supported`;
}

/** Whether the guest itself must reach the Internet. The runner fetches `download` steps, so they do not count. */
function needsNetwork({ proxy, config = [] }: Task): boolean {
  const tabs = config.flatMap(({ parameters }) => parameters.urls_to_open ?? []);
  return (
    proxy === true || tabs.some((url) => remoteUrl.test(String(url))) || commandLines(config).some(goesOnline)
  );
}

function goesOnline(words: string[]): boolean {
  const line = words.join(" ");
  if (installs.test(line) || marketplace.test(line)) return true;
  return fetches.test(line) && words.some((word) => remoteUrl.test(word));
}
