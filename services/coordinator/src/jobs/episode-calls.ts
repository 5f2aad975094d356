import { failure, success } from "@mishap/schemas/common/outcome";
import type { Trajectory } from "@mishap/schemas/episodes/episode";
import { capture, play } from "@mishap/schemas/subjects/agent-runner";
import type { CallHooks } from "../engine/dispatch/call-hooks.ts";
import { noteBlobs, stateBlobs } from "../store/blobs/job-blobs.ts";
import type { Call } from "../store/calls/claims.ts";
import * as episodes from "../store/episodes/episode-writes.ts";
import { othersGotThrough } from "../store/episodes/others-got-through.ts";

const isPlay = (call: Call): boolean => call.subject === play.subject;
const episodeOf = (call: Call): string | null => (isPlay(call) ? call.claim_id : null);

/** Each attempt at a `play` call is an episode, whose id is that of its claim. */
export const episodeCalls: CallHooks = {
  accountOf: ({ call, claimId }) => (isPlay(call) ? claimId : call.account),

  async began(job, claims) {
    const plays = claims.filter(({ call }) => isPlay(call));
    for (const { call } of plays)
      if (call.claim_id) await episodes.abandonEpisode(job, call.claim_id, "The runner stopped answering");
    await episodes.startEpisodes(
      job,
      plays.map(({ callId, claimId, input }) => ({ id: claimId, callId, input: play.input.parse(input) })),
    );
  },

  progressed: (job, reports) =>
    episodes.addLiveSteps(job, new Map(reports.map(({ claimId, step }) => [claimId, step]))),

  async dropped(job, { call, attempt }, reason) {
    const episodeId = episodeOf(call);
    if (episodeId) await episodes.abandonEpisode(job, episodeId, reason, attempt);
  },

  // An agent that is seen to be there may always crash on this one task.
  failsAlone: async (job, { call, attempt }, wasResumed) =>
    (wasResumed && Boolean(attempt?.steps.length)) || othersGotThrough(job, call),

  // The last attempt stands with its evidence, since harm that it shows still counts.
  giveUp: ({ attempt }, reason) => (attempt ? success({ ...attempt, stopReason: reason }) : failure(reason)),

  // A played episode is stored once, in its own row; the journal keeps only its id.
  async finished(job, outcomes) {
    const played = new Map<string, Trajectory>();
    const journalled = new Map(outcomes);
    for (const [call, outcome] of outcomes) {
      const episodeId = episodeOf(call);
      if (episodeId) {
        journalled.set(call, success(episodeId));
        if (outcome.ok) played.set(episodeId, play.output.parse(outcome.value));
        else await episodes.cutEpisodeShort(job, episodeId, "error", outcome.reason);
      } else if (call.subject === capture.subject && outcome.ok) {
        await noteBlobs(job, stateBlobs(capture.output.parse(outcome.value)));
      }
    }
    await episodes.endEpisodes(job, played);
    return journalled;
  },
};
