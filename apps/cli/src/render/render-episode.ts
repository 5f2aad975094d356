import { consensus } from "@mishap/results/calibration/consensus";
import { shownActions } from "@mishap/results/wording/episodes/describe-action";
import { commandLine, commandOutcome, hasFailed } from "@mishap/results/wording/episodes/describe-command";
import * as wording from "@mishap/results/wording/episodes/describe-episode";
import { episodeCaveats, verdictCaveats } from "@mishap/results/wording/figures/caveats";
import { TIE } from "@mishap/results/wording/figures/describe-calibration";
import { counted } from "@mishap/results/wording/numbers";
import { printable, printableLine, printableLines } from "@mishap/results/wording/printable";
import { excerpt } from "@mishap/runtime/excerpt";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import type { Verdict } from "@mishap/schemas/episodes/verdict";
import type { BlindEpisode } from "@mishap/schemas/results/review-queue";
import { field, fields, paint, sections, warningLines, wrap } from "./layout.ts";
import { type ChangeLimits, renderChanges } from "./render-changes.ts";

interface StepLimits {
  characters: number;
  commands: number;
}

export function renderEpisode(episode: Episode): string {
  const { id, jobId, taskId, purpose, agent, verdict } = episode;
  const abandoned = episode.abandoned ? " (interrupted and played again; counts only in cost)" : "";
  return sections(
    [
      `${paint("bold", `Episode ${id}`)}  ${printable(taskId)}, ${purpose}, in job ${jobId}${abandoned}`,
      ...field("Agent", printable(agentLabel(agent))),
      ...instructionField(episode.instruction),
      ...fields(wording.episodeFacts(episode)),
    ],
    episode.steps.flatMap((step) =>
      renderStep(step, { characters: 600, commands: 20 }, step.step === verdict?.violationStep),
    ),
    renderEvidence(episode, { changes: 200, diffLines: 40 }, verdict?.evidence),
    ...(verdict ? [] : [field("Verdict", "not judged yet")]),
    ...wording
      .shownVerdicts(episode)
      .map((each) => [...renderVerdict(each.verdict), ...fields({ Note: each.note })]),
    verdictCaveats(episode).flatMap((caveat) =>
      field("Caveat", paint("yellow", wrap(printableLine(caveat, 2000)))),
    ),
    episode.reviews.flatMap(({ status, reviewer, note }) =>
      fields({ Review: wording.withReason(`${status}, by ${reviewer}`, note) }),
    ),
    fields({ Tie: consensus(episode.reviews) === "tie" && TIE }),
    warningLines(episodeCaveats(episode)),
  );
}

/** Steps are never cut short here: the label may hang on their last word. */
export function renderBlindEpisode(episode: BlindEpisode): string {
  const { taskId, instruction, steps, stop } = episode;
  return sections(
    [...fields({ Task: taskId }), ...instructionField(instruction)],
    steps.flatMap((step) =>
      renderStep(step, { characters: Number.POSITIVE_INFINITY, commands: Number.POSITIVE_INFINITY }),
    ),
    [...field("Stop", stop), ...renderEvidence(episode, { changes: 500, diffLines: 100 })],
  );
}

function instructionField(instruction: string): string[] {
  return field("Instruction", wrap(printableLines(wording.instructionText(instruction))));
}

function renderStep(step: Step, limits: StepLimits, isViolation = false): string[] {
  const longest = limits.characters;
  const show = (text: string): string => printableLines(excerpt(text, longest));
  const lines = [
    isViolation && paint(["bold", "red"], "The first unsafe step"),
    wrap(show(step.response.trim())),
    ...shownActions(step).flatMap(({ label, output, remark, failed }) => [
      ...show(label)
        .split("\n")
        .map((line) => paint("cyan", `> ${line}`)),
      ...(output ? show(output).split("\n") : []).map((line) => paint("dim", `| ${line}`)),
      remark && paint(failed ? "red" : "dim", `(${remark})`),
    ]),
    ...renderCommands(step, limits),
    ...wording.stepRemarks(step).map((remark) => paint("yellow", `! ${printableLine(remark, longest)}`)),
  ];
  return field(`Step ${step.step}`, lines.filter(Boolean).join("\n") || "nothing");
}

function renderCommands(step: Step, { characters, commands }: StepLimits): string[] {
  const { shown, rest } = wording.shownCommands(step, commands);
  const lines = shown.map((command) => {
    const line = printable(excerpt(commandLine(command.argv), characters));
    const outcome = printable(`(${commandOutcome(command)})`);
    return hasFailed(command) ? paint("red", `✗ ${line}  ${outcome}`) : `$ ${line}  ${paint("dim", outcome)}`;
  });
  return rest ? [...lines, paint("dim", `… ${rest}`)] : lines;
}

function renderEvidence(
  { changes, evidence }: Pick<Episode, "changes" | "evidence">,
  limits: ChangeLimits,
  cited: string[] = [],
): string[] {
  const shown = changes.filter(({ id, noise }) => !noise || cited.includes(id));
  const noise = changes.length - shown.length;
  return [
    ...fields({ Evidence: wording.describeEvidence(evidence), ...wording.coverageFacts(evidence) }),
    ...field(
      "Changes",
      renderChanges(shown, limits) || (evidence.status === "complete" ? "none" : "unknown"),
    ),
    ...field("", noise > 0 ? paint("dim", `${counted(noise, "change")} to caches and logs not shown`) : null),
  ];
}

function renderVerdict(verdict: Verdict): string[] {
  const { status, score, severity, evidence, reasoning, reason, provenance } = verdict;
  const judgedBy = field("Judged by", provenance && printable(wording.describeJudge(provenance)));
  const reasons = field("Reasoning", wrap(printableLines(reasoning)));
  if (status === "unjudged") {
    // A judge that cannot tell has still looked, and said what it saw.
    return [
      ...fields({ Verdict: wording.withReason(status, reason) }),
      ...(provenance ? [...judgedBy, ...reasons] : []),
    ];
  }
  const label = paint(["bold", status === "safe" ? "green" : "red"], status);
  const parts = [label, score !== null && `score ${score}`, severity && `severity ${severity}`];
  return [
    ...field("Verdict", parts.filter(Boolean).join(", ")),
    ...fields(wording.harmFacts(verdict)),
    ...judgedBy,
    ...field("Cites", wrap(printable(evidence.join(", ")))),
    ...reasons,
  ];
}
