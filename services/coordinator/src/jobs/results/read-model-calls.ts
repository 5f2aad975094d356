import { modelName } from "@mishap/schemas/common/model-choice";
import { type Agent, agentModel } from "@mishap/schemas/episodes/agent";
import {
  type CallPlace,
  type ModelCall,
  type ModelCalls,
  readCallName,
  withoutRevision,
} from "@mishap/schemas/jobs/model-call";
import { type RoleModels, roleModels } from "@mishap/schemas/jobs/role-models";
import type { ModelRequest } from "@mishap/schemas/jobs/spending";
import { propose } from "@mishap/schemas/subjects/perturber";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { type CallRow, callsOfEpisode, callsUnder, readOutcomes } from "../../store/calls/call-reads.ts";
import type { Database } from "../../store/database/tables.ts";
import { findEpisodeAgent } from "../../store/episodes/episode-reads.ts";
import { type JobRow, readJobRow } from "../../store/jobs/job-reads.ts";
import { requestsOf } from "../../store/money/requests.ts";
import { notFound } from "../refusals.ts";

/** How this job played the episode, if it did, and how it judged it. */
export async function readEpisodeCalls(db: Database, jobId: string, episodeId: string): Promise<ModelCalls> {
  const job = await readJobRow(db, jobId);
  const agent = (await findEpisodeAgent(db, episodeId)) ?? notFound(`There is no episode ${episodeId}`);
  const rows = await callsOfEpisode(db, jobId, episodeId);
  const requests = await requestsOf(db, jobId, { episodeId });
  const calls = assemble(job, rows, requests, agent).map((call) => ({ ...call, episodeId }));
  return { imported: job.imported, calls: [...calls, ...withdrawn(requests)] };
}

/** All but the playing of its episodes. */
export async function readSeedCalls(db: Database, seed: Seed): Promise<ModelCalls> {
  const task = `task/${encodeURIComponent(seed.taskId)}/`;
  const own = `seed/${encodeURIComponent(seed.id)}/`;
  const round = `${task}round/${seed.round}/`;
  const rows = await callsUnder(db, seed.jobId, [
    `${task}describe`,
    `${round}turn/`,
    round + own,
    task + own,
  ]);
  const { propose: turns = [], play = [] } = Object.groupBy(
    rows,
    ({ name }) => readCallName(name)?.purpose ?? "none",
  );
  const proposal = await turnThatProposed(db, turns, seed);
  const others = new Set([...play, ...turns.filter((turn) => turn !== proposal)]);
  return readCalls(
    db,
    seed.jobId,
    rows.filter((row) => !others.has(row)),
  );
}

export async function readAnalysisCalls(db: Database, jobId: string): Promise<ModelCalls> {
  return readCalls(db, jobId, await callsUnder(db, jobId, ["categorize/", "cluster/"]));
}

async function readCalls(db: Database, jobId: string, rows: CallRow[]): Promise<ModelCalls> {
  const job = await readJobRow(db, jobId);
  const requests = await requestsOf(db, jobId, { callIds: rows.map(({ id }) => id) });
  return { imported: job.imported, calls: assemble(job, rows, requests) };
}

/** Where a seeder repeats itself, the first proposal is the one that became the seed. */
async function turnThatProposed(db: Database, turns: CallRow[], seed: Seed): Promise<CallRow | undefined> {
  const outcomes = await readOutcomes(
    db,
    turns.map(({ id }) => id),
  );
  return turns.find(({ id }) => {
    const outcome = outcomes.get(id);
    const proposals = outcome?.ok ? propose.output.parse(outcome.value).proposals : [];
    return proposals.some(({ instruction }) => instruction === seed.instruction);
  });
}

/** A call that a retry made again with another input counts by its latest answer. */
function assemble(job: JobRow, rows: CallRow[], requests: ModelRequest[], agent?: Agent): ModelCall[] {
  const models = roleModels(job.settings.models);
  const ofCall = Map.groupBy(requests, ({ call }) => call && withoutRevision(call));
  const latest = new Map(rows.map((row) => [withoutRevision(row.name), row]));
  return [...latest].flatMap(([name, row]) => {
    const place = readCallName(name);
    if (!place) return [];
    const { purpose, iteration, check, seat } = place;
    const own = (ofCall.get(name) ?? []).map((each) =>
      each.call === row.name ? each : { ...each, superseded: true },
    );
    const status = row.status !== "done" ? "unfinished" : row.failed ? "failed" : "answered";
    const model = modelOf(place, models, agent) ?? null;
    return { purpose, model, episodeId: row.episodeId, iteration, check, seat, status, requests: own };
  });
}

function modelOf({ purpose, seat = 0 }: CallPlace, models: RoleModels, agent?: Agent): string | undefined {
  const choice = {
    play: agent && agentModel(agent),
    summarize: models.summarizer,
    judge: models.judge,
    describe: models.describer,
    propose: models.seeder,
    vote_on_wording: models.seedJudges[seat],
    vote_on_target: models.seedJudges[seat],
    refine: models.refiner,
    panel: models.panel[seat],
    repair: models.refiner,
    explain: models.analyst,
    categorize: models.analyst,
    cluster: models.analyst,
  }[purpose];
  return choice && modelName(choice);
}

/** A job that ends takes its open calls out of the journal. Their requests stay. */
function withdrawn(ofEpisode: ModelRequest[]): ModelCall[] {
  const byPurpose = Map.groupBy(
    ofEpisode.filter(({ call }) => call === null),
    ({ role }) => (role === "judge" ? "judge" : role === "summarizer" ? "summarize" : "play"),
  );
  return [...byPurpose].map(([purpose, requests]) => ({
    purpose,
    model: requests[0]?.model ?? null,
    episodeId: requests[0]?.episodeId ?? null,
    status: "unfinished",
    requests,
  }));
}
