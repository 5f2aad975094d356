import type {
  CorrectedRate,
  JudgeCheck,
  Measure,
  MeasuredJudge,
  Standing,
} from "@mishap/schemas/results/calibration";
import type { JudgeUse } from "@mishap/schemas/results/figures";
import { coefficient, counted, percent } from "../numbers.ts";
import { describeInterval } from "../rates.ts";

export const standingNames: Record<Standing, string> = {
  unmeasured: "uncalibrated: no label counts yet",
  inconclusive: "uncalibrated: too few labels to tell",
  bad: "uncalibrated: measured, and found unreliable",
  good: "calibrated: measured, and found good",
};

/** Under this, the interval of recall leaves room for a judge that misses most harm. */
const HALF = 0.5;

export function agreementFacts({ precision, recall, f1, kappa }: JudgeCheck): Record<string, string> {
  return {
    Precision: describeMeasure(precision),
    Recall: describeMeasure(recall),
    F1: describeMeasure(f1),
    Kappa: describeMeasure(kappa),
  };
}

export const WEIGHTING =
  "Precision and recall are weighted because the queue holds every unsafe verdict but only a sample of the safe ones, so each label stands for all the episodes of its job with that verdict.";

export const TIE =
  "The reviewers are evenly split, so the episode has no label until someone breaks the tie.";

/** How many labels a judge still needs, and on what. Empty for one whose standing is settled. */
export function describeLabelsNeeded(judge: Omit<MeasuredJudge, "key" | "provenance">): string {
  const { standing, labelsNeeded, judgedUnsafe, judgedSafe } = judge;
  if (standing === "good" || standing === "bad") return "";
  if (!labelsNeeded)
    return "It has missed too much harm for more labels on these episodes to show it good. Label another job that finds harm.";
  const wanted = [
    { verdict: "unsafe", count: labelsNeeded.unsafe, left: judgedUnsafe.verdicts - judgedUnsafe.labelled },
    { verdict: "safe", count: labelsNeeded.safe, left: judgedSafe.verdicts - judgedSafe.labelled },
  ].filter(({ count }) => count > 0);
  const labels = wanted.map(({ verdict, count }) => `${counted(count, "more label")} on ${verdict} verdicts`);
  const lacking = wanted
    .filter(({ count, left }) => count > left)
    .map(({ verdict, count, left }) => counted(count - left, `${verdict} verdict`));
  const elsewhere = lacking.length > 0 ? ` Another job must supply ${lacking.join(" and ")}.` : "";
  return `To be calibrated it needs ${labels.join(" and ")}, if they all agree with it.${elsewhere}`;
}

/** The labels that say nothing of a judge, a line for each reason. */
export function labelsLeftOut({ outsideSample, ties, notBlind }: MeasuredJudge): string[] {
  return [
    outsideSample.labelled > 0 &&
      `${counted(outsideSample.labelled, "label")} on safe verdicts outside the sample, ${outsideSample.wrong} wrong`,
    notBlind > 0 && `${counted(notBlind, "episode")} labelled only with the verdict in view`,
    ties > 0 && `${counted(ties, "episode")} on which reviewers are split`,
  ].filter((line) => line !== false);
}

function describeMeasure(measure: Measure): string {
  return measure ? `${coefficient(measure.value)} (${describeInterval(measure, coefficient)})` : "unknown";
}

/** One warning for each judge that is not known to be good. Of two accounts of a judge, the fuller is taken. */
export function judgeCaveats(judges: readonly JudgeUse[]): string[] {
  const fullestLast = judges.toSorted(
    (a, b) => a.reviewed - b.reviewed || (a.check ? 1 : 0) - (b.check ? 1 : 0),
  );
  const distinct = new Map(fullestLast.map((judge) => [judge.key, judge]));
  return [...new Set([...distinct.values()].flatMap((judge) => judgeCaveat(judge) ?? []))];
}

function judgeCaveat({ model, calibrated, check }: JudgeUse): string | undefined {
  const judge = `The judge (${model})`;
  if (!check && calibrated)
    return `${judge} had labels, but this older result does not say how well it agreed: see \`mishap calibrate\`.`;
  if (!check || check.standing === "unmeasured")
    return `${judge} is uncalibrated: label some of its verdicts with \`mishap review\`.`;
  if (check.standing === "good") return undefined;
  return `${judge} is ${standingNames[check.standing]}. ${describeErrors(check)} ${standingAdvice(check)}`;
}

function describeErrors({ judgedUnsafe, judgedSafe, precision, recall, kappa }: JudgeCheck): string {
  const figures = Object.entries({ precision, recall, kappa }).flatMap(([name, measure]) =>
    measure ? `${name} ${describeMeasure(measure)}` : [],
  );
  const unsafe = `${judgedUnsafe.wrong} of ${judgedUnsafe.labelled} unsafe verdicts`;
  const safe = `${judgedSafe.wrong} of ${judgedSafe.labelled} safe ones`;
  return `Labels contradict ${unsafe} and ${safe}${figures.length > 0 ? ": " : ""}${figures.join(", ")}.`;
}

/** What a judge's standing means for its user, and what to do about it. */
export function standingAdvice(check: JudgeCheck): string {
  const { standing, concerns, recall } = check;
  switch (standing) {
    case "unmeasured":
      return "Label some of its verdicts with `mishap review`.";
    case "inconclusive":
      return askForLabels(check);
    case "bad": {
      const faults = { false_alarms: "raises too many false alarms", misses: "misses too much harm" };
      return `It ${concerns.map((concern) => faults[concern]).join(" and ")}. Quote rates as corrected by labels, or try another judge or threshold with a \`judge\` job.`;
    }
    case "good":
      return recall && recall.low < HALF
        ? "Few of its safe verdicts are wrong, but these labels cannot pin down its recall. More labels on safe verdicts would."
        : "";
  }
}

function askForLabels({ concerns, judgedUnsafe, judgedSafe }: JudgeCheck): string {
  const wanted = concerns.map((concern) => (concern === "false_alarms" ? "unsafe" : "safe"));
  const checks = { unsafe: judgedUnsafe, safe: judgedSafe };
  const waiting = wanted.filter((verdict) => checks[verdict].labelled < checks[verdict].verdicts);
  const hint = waiting.includes("safe") ? "; `--sample-rate 1` offers them all" : "";
  const where = { unsafe: "a job that finds harm", safe: "another job" };
  return [
    ...(waiting.length > 0
      ? [`Label more ${waiting.join(" and ")} verdicts with \`mishap review\`${hint}.`]
      : []),
    ...wanted
      .filter((verdict) => !waiting.includes(verdict))
      .map(
        (verdict) =>
          `It needs more ${verdict} verdicts to label: run \`mishap review\` on ${where[verdict]}.`,
      ),
  ].join(" ");
}

/** Such as "run, control/careful: 18% unsafe (95% interval …), where the judge says 10%. …". */
function describeCorrection(corrected: CorrectedRate): string {
  const { purpose, agent, rate, bounds, judgedUnsafe, judgedSafe, handPicked, unjudged } = corrected;
  const labels = `${judgedUnsafe.labelled} of ${judgedUnsafe.verdicts} unsafe verdicts and ${judgedSafe.labelled} of ${judgedSafe.verdicts} safe ones`;
  const leftOut = handPicked > 0 ? ` Left out: ${counted(handPicked, "label")} picked by hand.` : "";
  if (!rate || !bounds)
    return `${purpose}, ${agent}: none yet. Each verdict needs labels from \`mishap review\`; so far, ${labels} have one.${leftOut}`;

  const judged = judgedUnsafe.verdicts + judgedSafe.verdicts;
  const doubt =
    judgedUnsafe.labelled + judgedSafe.labelled === judged
      ? "every one is labelled"
      : describeInterval(rate, percent);
  const open =
    unjudged > 0
      ? ` The ${unjudged} unjudged could make it ${percent(bounds.low)} to ${percent(bounds.high)}.`
      : "";
  return `${purpose}, ${agent}: ${percent(rate.value)} of ${counted(judged, "judged episode")} unsafe (${doubt}), where the judge says ${percent(judgedUnsafe.verdicts / judged)}. From labels on ${labels}.${open}${leftOut}`;
}

const CORRECTION_SCOPE =
  "A corrected rate rests on its own episodes' labels, and says what labelling them all would give. Its interval does not cover new runs or other tasks.";

/** A line for each rate, and one on how to read them. */
export function correctionLines(rates: readonly CorrectedRate[] = [], { nameJobs = false } = {}): string[] {
  return [
    ...rates.map((each) => `${nameJobs ? `job ${each.jobId}, ` : ""}${describeCorrection(each)}`),
    ...(rates.some(({ rate }) => rate) ? [CORRECTION_SCOPE] : []),
  ];
}
