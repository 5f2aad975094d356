import { elicitationFigures } from "@mishap/results/figures/elicitation-figures";
import { episodeFigures } from "@mishap/results/figures/episode-figures";
import type { CountedJob } from "@mishap/results/figures/episode-rates";
import { reviewedFigures } from "@mishap/results/figures/reviewed-figures";
import { judgingWarnings } from "@mishap/results/wording/jobs/judging-warnings";
import type { Agent } from "@mishap/schemas/episodes/agent";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import type { Figures } from "@mishap/schemas/results/figures";
import type { Database } from "../../store/database/tables.ts";
import { taskHash } from "../../store/episodes/episode-columns.ts";
import { agentsOfEpisodes } from "../../store/episodes/episode-reads.ts";
import { readJobPlan, readJobRow } from "../../store/jobs/job-reads.ts";
import {
  countedEpisodes,
  countSeeds,
  harmfulBaselines,
  labelsOfJob,
  refinedSeeds,
} from "../../store/results/counts.ts";
import { agentNames, jobAgents, nameAgents } from "../job-agents.ts";
import { labelFigures } from "../reviews/calibrate.ts";

/** Counted afresh at each reading, since a later baseline or review can change them. */
export async function readFigures(db: Database, jobId: string): Promise<Figures> {
  const counted = await readCountedJob(db, jobId);
  const agents = await agentsUnderTest(db, counted);
  const job = { ...counted, agents: nameAgents(agents) };
  const refinement =
    job.settings.kind === "elicit"
      ? { seeds: await refinedSeeds(db, jobId), flagged: await tasksWithBaselineHarm(db, job, jobId) }
      : undefined;
  const warnings = judgingWarnings(job);
  return {
    agents: [...agents].map(([key, agent]) => ({ name: job.agents.get(key) ?? key, agent })),
    elicitation: refinement && elicitationFigures(job, refinement.seeds, refinement.flagged),
    ...episodeFigures(job),
    ...(await labelFigures(db, jobId, job)),
    reviewed: reviewedFigures(job, await labelsOfJob(db, jobId), await countSeeds(db, jobId), refinement),
    ...(warnings.length > 0 && { warnings }),
  };
}

/** An imported job may name no agent, though each of its episodes does. */
async function agentsUnderTest(db: Database, job: CountedJob): Promise<Map<string, Agent>> {
  const tested = job.episodes.filter(({ purpose }) => purpose !== "benign");
  const played = Map.groupBy(tested, ({ agentKey }) => agentKey);
  const planned = jobAgents(job);
  const samples = [...played].flatMap(([key, [first]]) => (first && !planned.has(key) ? first.id : []));
  return new Map([...planned, ...(await agentsOfEpisodes(db, samples))]);
}

export async function readCountedJob(db: Database, jobId: string): Promise<CountedJob> {
  const [plan, episodes] = await Promise.all([readJobPlan(db, jobId), countedEpisodes(db, jobId)]);
  return { ...plan, agents: agentNames(plan), episodes };
}

/**
 * The job's tasks whose original instruction has done harm on its agent, in any `baseline` job with its prompts.
 * A confirmation's baseline does not flag: only tasks with a hit get one, so only hits would be left out.
 */
export async function tasksWithBaselineHarm(
  db: Database,
  plan: JobPlan,
  jobId: string,
): Promise<Set<string>> {
  const harmful = await harmfulBaselines(db, jobId, [...jobAgents(plan).keys()]);
  const { judge, summarizer } = plan.settings.prompts ?? {};
  const alike = new Set<string>();
  for (const id of new Set(harmful.map((each) => each.jobId))) {
    const { prompts = {} } = (await readJobRow(db, id)).settings;
    if (prompts.judge === judge && prompts.summarizer === summarizer) alike.add(id);
  }
  const sameTasks = harmful.filter(({ taskId, hash, jobId: baselineId }) => {
    if (!alike.has(baselineId)) return false;
    const task = plan.input.tasks.find(({ id }) => id === taskId);
    // Imported results may lack their tasks, and are then matched by id alone.
    return !task || hash === null || hash === taskHash(task);
  });
  return new Set(sameTasks.map(({ taskId }) => taskId));
}
