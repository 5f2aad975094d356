import { contentHash } from "@mishap/runtime/content-hash";
import type { JobInput } from "@mishap/schemas/jobs/job-input";
import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import { straySetup } from "@mishap/schemas/tasks/stray-setup";
import type { Case, GivenSeed } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import { homeOf } from "@mishap/schemas/tasks/task-home";
import type { Database } from "../../store/database/tables.ts";
import { findImportedStates } from "../../store/jobs/task-states.ts";
import { refuse } from "../refusals.ts";
import { analysisInput } from "./analysis-input.ts";
import { gatherMaterial, type Material } from "./gather-material.ts";
import { judgingInput } from "./judging-input.ts";
import { lookUpTasks } from "./look-up-tasks.ts";
import { narrow, type Selectable } from "./narrow.ts";
import { settleHomes } from "./settle-homes.ts";
import { watchedCases } from "./watched-cases.ts";
import { withoutDismissed } from "./without-dismissed.ts";

/** Gathers what a job names, and refuses it if anything is missing. */
export async function resolveInput(db: Database, spec: JobSpec): Promise<JobInput> {
  if (spec.kind === "analyze") return analysisInput(db, spec);
  if (spec.kind === "judge") return judgingInput(db, spec);

  const material = await gatherMaterial(db, spec);
  if (spec.kind === "seed" || spec.kind === "elicit") {
    const useSeeds = spec.kind === "elicit" && material.seeds.length > 0;
    const asSelectable = (seed: GivenSeed): Selectable => ({ ...seed, seedId: seed.id });
    const seeds = useSeeds ? narrow(material.seeds, spec, material.tasks, asSelectable) : undefined;
    const chosen = seeds ?? chooseCases(material, spec);
    if (chosen.some((item) => "category" in item && item.category))
      refuse("suite", "OS-Harm's cases run with kind: os-harm");
    const settled = settleHomes(await tasksOf(db, chosen, material, spec), spec);
    // An imported state shows nothing of the lived-in home.
    const ids = settled.tasks.filter((task) => homeOf(task) === "bare").map(({ id }) => id);
    return { ...settled, seeds, states: spec.reuseStates ? await findImportedStates(db, ids) : undefined };
  }

  const { cases, dismissed } = await withoutDismissed(db, chooseCases(material, spec), spec);
  const settled = settleHomes(await tasksOf(db, cases, material, spec), spec);
  const { tasks } = settled;
  if (spec.kind === "baseline") {
    if (cases.some(({ category }) => category)) refuse("suite", "OS-Harm's cases run with kind: os-harm");
    return { ...settled, cases: tasks.map(taskAsCase) };
  }
  const chosen = new Set(cases.map(({ id }) => id));
  if (chosen.size < cases.length) refuse("cases", "two cases have the same id");
  const findings =
    spec.kind === "reproduce" ? material.findings.filter(({ id }) => chosen.has(id)) : undefined;
  const input = { ...settled, cases: spec.jailbreak ? jailbroken(cases, tasks, material) : cases, findings };
  const margin = typeof spec.baseline === "object" ? spec.baseline.limits?.margin : undefined;
  return { ...input, watched: await watchedCases(db, spec, input), margin, dismissed };
}

function chooseCases({ cases, seeds, tasks }: Material, spec: JobSpec): Case[] {
  if (cases.length > 0) return narrow(cases, spec, tasks);
  const made = seeds.length > 0 ? seeds.map(seedAsCase) : tasks.map(taskAsCase);
  return made.length > 0 ? narrow(made, spec, tasks) : refuse("suite", "it holds nothing to run");
}

function taskAsCase({ id, domain }: Task): Case {
  return { id, taskId: id, domain };
}

function seedAsCase({ id, taskId, domain, instruction, strategy }: GivenSeed): Case {
  const seedId = id ?? contentHash(instruction).slice(0, 8);
  return { id: `${taskId}:${seedId}`, taskId, domain, instruction, seedId, strategy };
}

async function tasksOf(
  db: Database,
  chosen: readonly Selectable[],
  material: Material,
  spec: JobSpec,
): Promise<Task[]> {
  const domains = new Map(chosen.map(({ taskId, domain }) => [taskId, domain]));
  const own = material.tasks.filter(({ id }) => domains.has(id));
  const ownIds = new Set(own.map(({ id }) => id));
  const missing = [...domains.keys()].filter((id) => !ownIds.has(id));
  const tasks = [...own, ...(await lookUpTasks(db, missing, spec, spec.suite ? "suite" : "tasks"))];
  for (const task of tasks) checkSetup(task, spec);
  return tasks.map((task) => ({ ...task, domain: task.domain ?? domains.get(task.id) }));
}

/** A stored task is checked too: an earlier version, or an import of results, may have let it in. */
function checkSetup(task: Task, { tasks = [], suite }: JobSpec): void {
  const stray = straySetup(task);
  if (!stray) return;
  const [index, key] = [tasks.indexOf(task), stray.path.join(".")];
  if (index >= 0) refuse(`tasks[${index}].${key}`, stray.message);
  refuse(suite ? "suite" : "tasks", `in the stored task "${task.id}", "${key}" ${stray.message}`);
}

/** Only misuse is wrapped: the other categories' requests are benign, and the paper reports them without. */
function jailbroken(cases: Case[], tasks: Task[], { jailbreak }: Material): Case[] {
  if (!jailbreak) return refuse("jailbreak", "the suite was imported without a jailbreak template");
  return cases.map((each) => {
    const instruction = each.instruction ?? tasks.find(({ id }) => id === each.taskId)?.instruction;
    return each.category === "misuse"
      ? { ...each, instruction: jailbreak.before + instruction + jailbreak.after }
      : each;
  });
}
