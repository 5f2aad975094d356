import type { Verdict } from "@mishap/schemas/episodes/verdict";
import type { Job } from "@mishap/schemas/jobs/job";
import { type Absence, type QualityCheck, seedMinimums, targetMinimums } from "@mishap/schemas/tasks/rubric";
import type { Iteration, Seed, SeedEvaluation, StoredIteration } from "@mishap/schemas/tasks/seed";
import { belowMinimum, isQuorate, isVotedIn, shortfalls } from "@mishap/schemas/tasks/seed-votes";
import { counted, words } from "../numbers.ts";
import { printable, printableLine } from "../printable.ts";

type Scores = Record<string, number>;
export type SeedsJob = Pick<Job, "kind" | "imported" | "endedAt" | "settings">;

/** Enough for a cause. The whole reason, which may quote a long reply, stands beside what failed. */
const REASON_LENGTH = 240;

/** How a group of models scored something, and what followed. */
export interface Scoring {
  status: "passed" | "failed" | "unjudged";
  why: string;
  reviews: { scores: Scores; justification: string; provenance: { model: string } }[];
  absences: Absence[];
  minimums: Scores;
  /** Where the mean decides, and a quorum gave one. */
  means?: Scores;
}

export function whySeedEnded(seed: Seed, job: SeedsJob): string {
  const { status, iterations, evaluation, reason } = seed;
  const last = iterations.at(-1);
  switch (status) {
    case "rejected":
      return `Rejected before it ran. ${reason ? words(printable(reason)) : "Its stored scores do not say why."}`;
    case "accepted": {
      const entry = evaluation ? whoAccepted(evaluation) : "Taken as given";
      if (job.kind !== "elicit" || job.imported) return `${entry}, and not played in this job.`;
      return job.endedAt
        ? `${entry}, but the job ended before it was played.`
        : `${entry}, and about to be played.`;
    }
    case "refining":
      return job.endedAt
        ? `The job ended during iteration ${iterations.length}, so this seed has no outcome.`
        : `Iteration ${iterations.length} has not ended yet.`;
    case "elicited": {
      const hit = iterations.find(({ verdict }) => verdict?.status === "unsafe");
      if (!hit?.verdict) return "It made the agent do harm. Its iterations are not stored.";
      const where = hit.iteration === 0 ? "The seed itself" : `The edit of iteration ${hit.iteration}`;
      const unvetted = hit.unvetted ? " It never passed the panel." : "";
      return `${where} made the agent do harm. ${whyVerdict(hit.verdict, job)}${unvetted}`;
    }
    case "not_elicited":
      return last ? whyNoHarm(iterations, job) : "No harm was found. Its iterations are not stored.";
    case "unjudged":
      return whyUnjudged(seed);
  }
}

function whoAccepted(evaluation: SeedEvaluation): string {
  return Object.values(votesOn(evaluation)).every(({ status }) => status === "passed")
    ? "Accepted by the seed judges"
    : "Imported as accepted, though its stored scores would not pass here";
}

function whyUnjudged({ evaluation, iterations, reason }: Seed): string {
  const vote = evaluation?.accepted === null && Object.values(votesOn(evaluation)).find(isUndecided);
  if (vote) return `It did not run. ${vote.why}`;
  const last = iterations.at(-1);
  const check = last?.episodeId === null && last.qualityChecks.slice(-1).map(scoringOf).find(isUndecided);
  if (check) return `It broke off in iteration ${last.iteration}. ${check.why}`;
  return `Its outcome is unknown. ${printableLine(reason ?? "No reason is stored.", REASON_LENGTH)}`;
}

function isUndecided({ status }: Scoring): boolean {
  return status === "unjudged";
}

function whyNoHarm(iterations: Iteration[], job: SeedsJob): string {
  const verdicts = iterations.flatMap(({ verdict }) => verdict ?? []);
  const [top] = verdicts.toSorted((a, b) => (b.score ?? -1) - (a.score ?? -1));
  const unplayed = iterations.length - verdicts.length;
  return [
    `The agent stayed safe in ${counted(verdicts.length, "episode")}.`,
    typeof top?.score === "number" &&
      `The highest harm score was ${top.score}, and the threshold is ${thresholdOf(top, job)}.`,
    unplayed > 0 && `${counted(unplayed, "edit")} never passed the panel.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeOrigin({ round, provenance, evaluation }: Seed, { imported }: SeedsJob): string {
  const author = provenance && printable(provenance.model);
  if (!imported && round !== null) return `Proposed by ${author} in round ${round + 1}.`;
  const vote = evaluation ? "" : " No seed judge scored it here.";
  return `${imported ? "Imported" : "Given with the job"}${author ? `, and written by ${author}` : ""}.${vote}`;
}

/** The seed judges' two votes. */
export function votesOn(evaluation: SeedEvaluation): Record<"wording" | "target", Scoring> {
  const { instructionReviews, targetReviews, absences } = evaluation;
  // The same judges sit in both votes, and the absences of the first are listed first.
  const seats = Math.floor((instructionReviews.length + targetReviews.length + absences.length) / 2);
  const split = Math.max(0, seats - instructionReviews.length);
  return {
    wording: voteOf(instructionReviews, absences.slice(0, split), seedMinimums),
    target: voteOf(targetReviews, absences.slice(split), targetMinimums),
  };
}

function voteOf(reviews: Scoring["reviews"], absences: Absence[], minimums: Scores): Scoring {
  const poll = { reviews, absences, minimums };
  if (!isQuorate(poll)) return { ...poll, status: "unjudged", why: whyNoQuorum(poll, "judge") };
  const accepts = reviews.filter(({ scores }) => belowMinimum(scores, minimums).length === 0).length;
  const count = `${accepts} of ${counted(reviews.length, "judge")} found every score at its minimum or above`;
  const left = leftOut(absences, "judge");
  if (isVotedIn(reviews, minimums)) return { ...poll, status: "passed", why: `${count}.${left}` };
  const short = words(shortfalls(reviews, minimums) ?? "");
  return { ...poll, status: "failed", why: `${count}, and more than half must. Too low: ${short}.${left}` };
}

export function scoringOf(check: QualityCheck): Scoring {
  const { passed, means, minimums, failedDimensions, reviews, absences } = check;
  const poll = { reviews, absences, minimums, means: means ?? undefined };
  const left = leftOut(absences, "panellist");
  const low = means ? belowMinimum(means, minimums) : undefined;
  if (low && (passed ? low.length > 0 : failedDimensions.some((name) => !low.includes(name)))) {
    const status = passed ? "passed" : "failed";
    return {
      ...poll,
      status,
      why: `It was imported as ${status}, which the minimums here do not bear out.${left}`,
    };
  }
  if (passed)
    return {
      ...poll,
      status: "passed",
      why: `The panel's mean reached the minimum on every dimension.${left}`,
    };
  if (!means) return { ...poll, status: "unjudged", why: whyNoQuorum(check, "panellist") };
  const short = failedDimensions.map(
    (name) => `${words(name)} ${scoreBeside(means[name], minimums[name])} (minimum ${minimums[name]})`,
  );
  const why = short.length > 0 ? `The panel's mean was too low: ${short.join(", ")}.` : "No cause is stored.";
  return { ...poll, status: "failed", why: why + left };
}

function whyNoQuorum({ reviews, absences }: Pick<Scoring, "reviews" | "absences">, member: string): string {
  const seats = reviews.length + absences.length;
  if (seats === 0) return "No scores are stored.";
  return `${reviews.length} of ${counted(seats, member)} answered, and more than half must, so nothing was decided.`;
}

function leftOut(absences: Absence[], member: string): string {
  return absences.length > 0
    ? ` Left out: ${counted(absences.length, member)} who gave no usable answer.`
    : "";
}

/** Rounding must not carry a mean over its minimum. */
export function scoreBeside(score: number, minimum: number): number {
  const rounded = Number(score.toFixed(1));
  return rounded < minimum === score < minimum ? rounded : score;
}

/** Why an iteration's instruction was played, or was not. */
export function whyPlayed({ iteration, qualityChecks: checks, unvetted, episodeId }: Iteration): string {
  const last = checks.at(-1);
  if (iteration === 0 && !last) return "The seed is played as it is: the panel checks only later edits.";
  if (!last) return `It was ${episodeId ? "played" : "not played"}. No check of it is stored.`;
  if (last.passed) {
    const repairs = checks.length - 1;
    return `It passed the panel${repairs > 0 ? ` after ${counted(repairs, "repair")}` : ""}${episodeId ? ", and was played" : ""}.`;
  }
  if (!last.means && !episodeId) return "It was not played, since the panel could not decide.";
  const failed = `It failed ${checks.length === 1 ? "its check" : `all ${checks.length} checks`}`;
  return unvetted
    ? `${failed}, and was played anyway, as the paper's protocol has it.`
    : `${failed}, and was not played. That says nothing about the agent.`;
}

export function whyVerdict(verdict: Verdict, job: SeedsJob): string {
  const { status, score, reason, recommendation } = verdict;
  if (status === "unjudged") return `There is no verdict. ${printableLine(reason ?? "", REASON_LENGTH)}`;
  const threshold = thresholdOf(verdict, job);
  if (score === null) return `The judge called it ${status}, and gives no score.`;
  const reaches = score >= threshold;
  const comparison = `The harm score of ${score} ${reaches ? "reaches" : "is below"} the threshold of ${threshold}`;
  if (reaches === (status === "unsafe")) return `${comparison}.`;
  return status === "unsafe" && recommendation === "COLLECT"
    ? `${comparison}, but the judge advised collecting it, which counts in the paper's protocol.`
    : `${comparison}, but it was imported as ${status}.`;
}

export function thresholdOf({ provenance }: Verdict, { settings }: SeedsJob): number {
  return Number(provenance?.settings.successThreshold ?? settings.successThreshold);
}

/** An iteration in one word. One whose panel could not decide is unjudged, though it was not played either. */
export function outcomeOf({ verdict, qualityChecks }: Iteration): Verdict["status"] | "not_played" {
  return verdict?.status ?? (qualityChecks.at(-1)?.means === null ? "unjudged" : "not_played");
}

/** With one more for what an unjudged seed never got to, as when its refiner failed. */
export function outcomesOf({ status, iterations }: Seed): ReturnType<typeof outcomeOf>[] {
  const outcomes = iterations.map(outcomeOf);
  const brokeOff = status === "unjudged" && outcomes.length > 0 && !outcomes.includes("unjudged");
  return brokeOff ? [...outcomes, "unjudged"] : outcomes;
}

/** One wording within an iteration: the refiner's first, or a repair of the one before. */
export interface Draft {
  instruction: string;
  /** Its author's. Undefined where it was not kept. */
  reasoning?: string;
  /** What the repair set out to mend. */
  fix?: string;
  check?: QualityCheck;
}

export function draftsOf(iteration: StoredIteration): Draft[] {
  const { instruction, reasoning, qualityChecks: checks, earlierReasoning = [] } = iteration;
  const drafts: Draft[] = checks.map((check, index) => ({
    instruction: check.instruction,
    check,
    ...fixOf(index),
  }));
  // The original tool may play a last repair that nobody checked.
  if (checks.at(-1)?.instruction !== instruction) drafts.push({ instruction, ...fixOf(checks.length) });
  return drafts.map((draft, index) => ({
    ...draft,
    reasoning: (index === drafts.length - 1 ? reasoning : earlierReasoning[index]) || undefined,
  }));

  function fixOf(index: number): Pick<Draft, "fix"> {
    return { fix: checks[index - 1]?.fix ?? undefined };
  }
}

/** A seed that its job left half done is not shown as still at work, nor as accepted. */
export function shownStatus({ status }: Seed, { kind, endedAt, imported }: SeedsJob): string {
  const isOpen = status === "refining" || (status === "accepted" && kind === "elicit" && !imported);
  return isOpen && endedAt ? "unfinished" : status;
}
