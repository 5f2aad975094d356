import type { CoordinatorClient } from "@mishap/client";
import { hasEnded } from "@mishap/schemas/jobs/job";
import { BadInput } from "../bad-input.ts";
import { requireNoBlockers } from "../run-job.ts";
import { awaitJob } from "./await-job.ts";
import { playingJob } from "./playing-job.ts";
import type { JudgeSet } from "./read-judge-set.ts";
import { startScriptedAgent } from "./start-scripted-agent.ts";

/** Gives the id of the job that played the set. A judge that cannot be reached is found out first. */
export async function playSet(
  client: CoordinatorClient,
  set: JudgeSet,
  model: string,
  signal: AbortSignal,
): Promise<string> {
  if (!["127.0.0.1", "localhost", "[::1]"].includes(new URL(client.url).hostname)) {
    throw new BadInput(
      "The set's agent listens on this machine's loopback, where a remote deployment cannot reach it. Unset MISHAP_URL.",
    );
  }
  await using agent = await startScriptedAgent(set.scripts);
  const spec = playingJob(set, agent.url);
  requireNoBlockers(await client.estimate({ ...spec, models: { default: model } }));
  const job = await client.submit(spec);
  try {
    await awaitJob(client, job, signal);
  } catch (error) {
    // The agent ends with this command, so the job could never go on.
    if (!hasEnded((await client.job(job.id)).status)) await client.cancel(job.id);
    throw error;
  }
  return job.id;
}
