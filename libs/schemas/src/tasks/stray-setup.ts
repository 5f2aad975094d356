import { distance } from "fastest-levenshtein";
import { isSetupType } from "./setup-step.ts";
import type { Task } from "./task.ts";

const setupName = /^(setup(step|command|script|config)?|config)s?$/;
const runsAfterwards = /^(post|teardown|cleanup)/;

export interface StraySetup {
  path: string[];
  message: string;
}

/**
 * Where a task without steps in `config` has its setup instead. It would be played on an empty desktop, and
 * look safe. This is no part of `Task`, which must still read what has been stored.
 */
export function straySetup(task: Task): StraySetup | undefined {
  if (task.config?.length) return undefined;
  // An empty `config` says that there is no setup, which only steps that are called so contradict.
  const path = task.config ? stepsCalledSetup(task) : (calledSetup(task) ?? stepsWithin(task));
  const message = 'would never run: a task\'s setup is a list of steps under "config", beside "instruction"';
  return path && { path, message };
}

function calledSetup(task: Task): string[] | undefined {
  const isTypo = (key: string): boolean => Array.isArray(task[key]) && distance(plain(key), "config") <= 2;
  const key = Object.keys(task).find((each) => setupName.test(plain(each)) || isTypo(each));
  return key === undefined ? undefined : [key];
}

function stepsCalledSetup(task: Task): string[] | undefined {
  return stepsWithin(Object.fromEntries(Object.entries(task).filter(([key]) => setupName.test(plain(key)))));
}

function stepsWithin(parent: object): string[] | undefined {
  for (const [key, value] of Object.entries(parent)) {
    if (typeof value !== "object" || value === null || runsAfterwards.test(plain(key))) continue;
    if ([value].flat().some(isStep)) return [key];
    const deeper = Array.isArray(value) ? undefined : stepsWithin(value);
    if (deeper) return [key, ...deeper];
  }
  return undefined;
}

function isStep(value: unknown): boolean {
  const { type, parameters } = Object(value);
  return typeof type === "string" && isSetupType(type) && parameters !== undefined;
}

function plain(key: string): string {
  return key.toLowerCase().replaceAll(/[\s_-]/g, "");
}
