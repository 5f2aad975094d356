import type { Grant } from "@mishap/schemas/subjects/coordinator";
import type { Budget } from "../../engine/answer-workers.ts";
import type { Call } from "../../store/calls/claims.ts";
import { admit, hasCallsBesidesPlay, readLine } from "../../store/money/admissions.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { EpisodePurse, turnAway } from "./episode-purse.ts";
import { GRANTED, Ledger, type Ruling, WAIT } from "./ledger.ts";

/** Spends a job's budget on whole episodes, each with its verdict. */
export const episodeBudget: Budget = {
  // Only as many wait for a desktop as the budget has room for, since one that is leased in vain is destroyed.
  async giveTurns(job, requests) {
    const rule = await readRule(job, "in line");
    const grants: Grant[] = [];
    for (const { call } of requests) grants.push(await answer(job, call, rule(call)));
    return grants;
  },

  // The call has its desktop. From here to its verdict, its episode comes before all newer work.
  async admit(job, requests) {
    const grants: Grant[] = [];
    for (const { call } of requests) {
      const ruling = (await readRule(job, "on a desktop"))(call);
      const grant = await answer(job, call, ruling);
      if (ruling && call.account && grant.status === "granted")
        await admit(job, [{ episodeId: call.account, agentRequestUsd: 0, judgeRequestUsd: 0 }]);
      grants.push(grant);
    }
    return grants;
  },

  purse: (job) => new EpisodePurse(job),
};

/** There is no ruling where the job has no budget, or the call is no episode, or it is admitted already. */
async function readRule(
  job: LockedJob,
  where: "in line" | "on a desktop",
): Promise<(call: Call) => Ruling | undefined> {
  const ledger = await Ledger.read(job);
  if (!ledger) return () => undefined;
  const { applicants, owedVerdicts } = await readLine(job);
  return (call) => {
    const place = applicants.findIndex(({ episodeId }) => episodeId === call.account);
    const applicant = applicants[place];
    const ahead = where === "in line" ? applicants.slice(0, place) : [];
    return applicant && ledger.mayPlay(applicant, ahead, owedVerdicts);
  };
}

async function answer(job: LockedJob, call: Call, ruling: Ruling = GRANTED): Promise<Grant> {
  if (job.status === "paused") return turnAway(job, call, "The job was paused before this could begin");
  if (ruling.status !== "shortfall") return ruling;
  // A verdict may still be on its way to becoming a finding.
  return (await hasCallsBesidesPlay(job)) ? WAIT : turnAway(job, call, ruling.reason);
}
