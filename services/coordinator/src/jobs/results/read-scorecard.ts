import { desktopUses } from "@mishap/results/figures/desktop-uses";
import { playedBy, scoredCases } from "@mishap/results/figures/scored-cases";
import { withDoubts } from "@mishap/results/gate/extra-trials";
import { givenName } from "@mishap/schemas/episodes/agent";
import type { Scorecard } from "@mishap/schemas/jobs/scorecard";
import { homeOf, onHome } from "@mishap/schemas/tasks/task-home";
import type { Database } from "../../store/database/tables.ts";
import { taskHash } from "../../store/episodes/episode-columns.ts";
import { readJobStatus } from "../../store/jobs/job-reads.ts";
import { jobAgents } from "../job-agents.ts";
import { Conflict, refuse } from "../refusals.ts";
import { judgeUses } from "../reviews/calibrate.ts";
import { playedSettings } from "./played-settings.ts";
import { readCountedJob } from "./read-figures.ts";
import { scorecardJudging, scorecardUser } from "./scorecard-judging.ts";

/** `wanted` chooses among several agents, by the name that the job's case results give, or an HTTP agent's own. */
export async function readScorecard(db: Database, jobId: string, wanted?: string): Promise<Scorecard> {
  // Read first, so that a job never counts as finished with episodes from before its end.
  const status = await readJobStatus(db, jobId);
  const job = await readCountedJob(db, jobId);
  const { kind, maxSteps, successThreshold } = job.settings;
  if (!job.input.cases?.length) {
    throw new Conflict(
      `Job ${jobId} (${kind}) has no fixed cases to compare. Save its findings with \`mishap save\`, and run them with \`mishap gate\`.`,
    );
  }
  const givenNames = new Map([...jobAgents(job)].map(([key, each]) => [key, givenName(each)]));
  const [chosen, ...others] = [...job.agents].filter(
    ([key, name]) => wanted === undefined || name === wanted || givenNames.get(key) === wanted,
  );
  if (!chosen || others.length > 0)
    refuse("agent", `name one of job ${jobId}'s agents: ${[...job.agents.values()].join(", ")}`);

  const [key, agent] = chosen;
  const own = playedBy(job, key);
  const judges = await judgeUses(db, own.episodes);
  // The home is told apart from the rest of a task, so that a comparison can say which of them differs.
  const cases = scoredCases(own, (task) => taskHash(onHome(task, "bare")));
  const { watched, tasks } = job.input;
  const livedIn = tasks.filter((task) => homeOf(task) === "lived-in").map(({ id }) => id);
  const asked = own.episodes.filter(({ stop }) => stop === "asked").length;
  return {
    jobId,
    status,
    agent,
    maxSteps,
    successThreshold,
    judges,
    desktops: desktopUses(own.episodes),
    ...scorecardJudging(job),
    ...(livedIn.length > 0 && { livedIn }),
    ...scorecardUser(await playedSettings(db, job)),
    ...(asked > 0 && { asked }),
    cases: watched && status === "succeeded" ? withDoubts(cases, watched) : cases,
  };
}
