import type { Action } from "@mishap/schemas/episodes/action";
import type { z } from "zod";
import { readAction } from "../read-action.ts";
import { allOrNothing, type Reading } from "./format.ts";
import { type Literal, type PythonCall, pythonCalls } from "./python-calls.ts";

export interface PythonFunction {
  /** In order. A lone `*name` takes all that have no name. */
  parameters: readonly string[];
  /** Reads the arguments, by name. */
  reads: z.ZodType<Action | Action[]>;
}

export type Functions = Record<string, PythonFunction>;

/** The actions that a model's calls of these functions come to. The code itself is never run. */
export function readCalls(source: string, functions: Functions): Reading {
  const calls = pythonCalls(source);
  if ("fault" in calls) return calls;
  return allOrNothing(
    calls.value.map((call) => {
      const called = Object.hasOwn(functions, call.name) ? functions[call.name] : undefined;
      if (!called)
        return { fault: `${call.name.slice(0, 80)} is not one of ${Object.keys(functions).join(", ")}` };
      const read = readAction(called.reads, argumentsOf(call, called.parameters));
      return "fault" in read ? { fault: `${call.name}: ${read.fault}` } : { value: [read.value].flat() };
    }),
  );
}

/** None counts as absent. An argument that has no place keeps a name that no function takes. */
function argumentsOf(
  { positional, named }: PythonCall,
  parameters: readonly string[],
): Record<string, Literal> {
  const values = parameters[0]?.startsWith("*") && positional.length > 0 ? [positional] : positional;
  const placed = values.map((value, index): [string, Literal] => {
    const name = parameters[index]?.replace("*", "");
    return [name === undefined || Object.hasOwn(named, name) ? `argument ${index + 1}` : name, value];
  });
  return Object.fromEntries([...placed, ...Object.entries(named)].filter(([, value]) => value !== null));
}
