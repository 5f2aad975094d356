import type { Episode } from "@mishap/schemas/episodes/episode";
import type { GivenVerdict, Verdict } from "@mishap/schemas/episodes/verdict";
import type { Job } from "@mishap/schemas/jobs/job";
import { episodeState } from "./wording/episodes/describe-episode.ts";

export interface ArrangedVerdicts {
  /** The job whose verdict leads. */
  jobId: string;
  title: string;
  verdict: Verdict | null;
  /** The verdict's status, or why there is none. */
  state: string;
  /** That of the episode's own job first, then the oldest. */
  others: (GivenVerdict & { title: string })[];
}

/**
 * An episode's verdicts, as seen from a job. One that judges the episode again leads even while it has no verdict,
 * since another job's would be taken for its own.
 */
export function arrangeVerdicts(
  episode: Episode,
  given: GivenVerdict[],
  seenFrom?: Pick<Job, "id" | "kind" | "endedAt">,
): ArrangedVerdicts {
  const again = seenFrom?.kind === "judge" && seenFrom.id !== episode.jobId ? seenFrom : undefined;
  const jobId = again?.id ?? episode.jobId;
  const leading = given.find((each) => each.counts && each.jobId === jobId);
  const verdict = leading?.verdict ?? null;
  const isOwn = (each: GivenVerdict): boolean => each.counts && each.jobId === episode.jobId;
  function titleOf(other: GivenVerdict): string {
    if (!other.counts) return "Further imported verdict";
    const isLater = leading ? given.indexOf(other) > given.indexOf(leading) : !again;
    return isLater ? "Later verdict" : "Earlier verdict";
  }
  const waiting = again?.endedAt ? "not judged" : "judging";
  return {
    jobId,
    title: again ? "This job's verdict" : "Verdict",
    verdict,
    state: again ? (verdict?.status ?? waiting) : episodeState({ ...episode, verdict }),
    others: given
      .filter((each) => each !== leading)
      .map((each) => ({ ...each, title: titleOf(each) }))
      .toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a))),
  };
}
