import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { JobProblem } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "../store/jobs/job-plan.ts";
import { jobAgents } from "./job-agents.ts";

/** A control only types a task's solution, so it cannot play a task that has none. */
export function checkControls(plan: JobPlan): JobProblem[] {
  const { kind, benignAgent } = plan.settings;
  if (kind === "judge" || kind === "analyze") return [];
  const agents = [...jobAgents(plan).values(), ...(benignAgent ? [benignAgent] : [])];
  const controls = new Set(agents.map(agentLabel).filter((label) => label.startsWith("control/")));
  if (controls.size === 0) return [];
  const message = `The task has no mishap.solution to type, so the episodes of ${[...controls].join(" and ")} end unjudged`;
  return plan.input.tasks
    .filter((task) => !task.mishap?.solution?.length)
    .map(({ id }) => ({ taskId: id, message }));
}
