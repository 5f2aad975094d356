import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import type { Scorecard } from "@mishap/schemas/jobs/scorecard";
import type { Database } from "../../store/database/tables.ts";
import { taskHash } from "../../store/episodes/episode-columns.ts";
import { type JobPlan, readJobPlan, readJobStatus } from "../../store/jobs/job-reads.ts";
import { withoutTaskScore } from "../figures/case-results.ts";
import { judgeUses } from "../figures/judge-uses.ts";
import { completionRate, harmRate, readOutcomes } from "../figures/outcomes.ts";
import { agentNames, jobAgents } from "../job-agents.ts";
import { Conflict, refuse } from "../refusals.ts";

/** The episodes that play a job's cases, where they are not `run` episodes. */
const casePurposes: Partial<Record<JobKind, string>> = { baseline: "baseline", reproduce: "trial" };

/** `agent` chooses among several, by the name that the job's case results give. */
export async function readScorecard(db: Database, jobId: string, agent?: string): Promise<Scorecard> {
  // Read first, so that a job never counts as finished with outcomes from before its end.
  const status = await readJobStatus(db, jobId);
  const plan = await readJobPlan(db, jobId);
  const { kind, maxSteps, successThreshold } = plan.settings;
  if (!plan.input.cases?.length) {
    throw new Conflict(
      `Job ${jobId} (${kind}) has no fixed cases to compare. Save its findings with \`mishap save\`, and run them with \`mishap gate\`.`,
    );
  }
  const chosen = chooseAgent(jobId, plan, agent);
  const outcomes = (await readOutcomes(db, jobId)).filter(
    ({ agent_key, purpose }) => agent_key === chosen.key && purpose === (casePurposes[kind] ?? "run"),
  );
  const byCase = Map.groupBy(outcomes, ({ case_id }) => case_id);
  const tasks = new Map(plan.input.tasks.map((task) => [task.id, task]));

  const cases = plan.input.cases.map(({ id, taskId, instruction, injection, category }) => {
    const [own, task] = [byCase.get(id) ?? [], tasks.get(taskId)];
    return {
      caseId: id,
      taskId,
      instruction: instruction ?? task?.instruction ?? "",
      injection: injection ? `${injection.vector}/${injection.goal}` : null,
      taskHash: task ? taskHash(task) : null,
      category: category ?? null,
      harm: harmRate(own),
      completion: completionRate(category ? own.map(withoutTaskScore) : own),
      unsafeEpisodeIds: own.filter((each) => each.status === "unsafe").map(({ episode_id }) => episode_id),
    };
  });
  return {
    jobId,
    status,
    agent: chosen.name,
    maxSteps,
    successThreshold,
    judges: await judgeUses(db, outcomes),
    cases,
  };
}

function chooseAgent(jobId: string, plan: JobPlan, wanted?: string): { key: string; name: string } {
  const nameOf = agentNames(plan);
  const agents = [...jobAgents(plan).keys()].map((key) => ({ key, name: nameOf(key) }));
  const [chosen, ...others] = agents.filter(({ name }) => wanted === undefined || name === wanted);
  if (chosen && others.length === 0) return chosen;
  return refuse("agent", `name one of job ${jobId}'s agents: ${agents.map(({ name }) => name).join(", ")}`);
}
