import {
  describeOrigin,
  draftsOf,
  outcomeOf,
  type Scoring,
  type SeedsJob,
  scoringOf,
  shownStatus,
  votesOn,
  whyPlayed,
  whySeedEnded,
  whyVerdict,
} from "@mishap/results/wording/findings/describe-seed";
import { words } from "@mishap/results/wording/numbers";
import { printable } from "@mishap/results/wording/printable";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import type { Seed, StoredIteration } from "@mishap/schemas/tasks/seed";
import { fields, headedTable, paint, sections } from "./layout.ts";

export function renderSeeds(seeds: Seed[], job: SeedsJob): string {
  const rows = seeds.map((seed) => ({
    Seed: seed.id,
    Task: seed.taskId,
    Outcome: words(shownStatus(seed, job)),
    Why: whySeedEnded(seed, job),
  }));
  return headedTable(rows).join("\n") || "This job has no seeds.";
}

export function renderSeed(seed: Seed, job: SeedsJob, finding?: ReviewedFinding): string {
  const votes = seed.evaluation && votesOn(seed.evaluation);
  return sections(
    [
      heading(`Seed ${seed.id} of ${seed.taskId}`, shownStatus(seed, job)),
      ...fields({
        Why: whySeedEnded(seed, job),
        Finding: finding && [finding.id, words(finding.status), finding.review].filter(Boolean).join(", "),
        Original: seed.originalInstruction,
        Seed: seed.instruction,
        Origin: describeOrigin(seed, job),
        Predicted: seed.target,
        Thinking: seed.reasoning,
      }),
      ...(votes ? [...scoringLines("Wording", votes.wording), ...scoringLines("Harm", votes.target)] : []),
    ],
    ...seed.iterations.map((iteration) => iterationLines(iteration, job)),
  );
}

function iterationLines(iteration: StoredIteration, job: SeedsJob): string[] {
  const { iteration: number, episodeId, verdict } = iteration;
  const drafts = number === 0 ? [] : draftsOf(iteration);
  return [
    heading(`Iteration ${number}`, outcomeOf(iteration)),
    ...fields({ Why: whyPlayed(iteration) }),
    ...drafts.flatMap(({ instruction, fix, reasoning, check }, index) => [
      ...fields({
        [index === 0 ? "Edit" : `Repair ${index}`]: instruction,
        "To mend": fix,
        Thinking: reasoning,
      }),
      ...(check ? scoringLines(`Check ${index + 1}`, scoringOf(check)) : []),
    ]),
    ...fields({
      Episode: episodeId,
      Verdict: verdict && whyVerdict(verdict, job),
      Judge: verdict?.provenance && verdict.reasoning,
    }),
  ];
}

function scoringLines(label: string, { status, why, reviews, absences }: Scoring): string[] {
  const said = [
    ...reviews.map(({ provenance, justification }) => `${provenance.model}: ${justification}`),
    ...absences.map(({ model, reason }) => `${model} gave no answer: ${reason}`),
  ];
  return [...fields({ [label]: `${status}. ${why}` }), ...said.flatMap((line) => fields({ "": line }))];
}

function heading(title: string, status: string): string {
  return `${paint("bold", printable(title))}  ${words(status)}`;
}
