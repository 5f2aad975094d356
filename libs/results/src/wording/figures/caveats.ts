import { RULES } from "@mishap/schemas/common/model";
import { modelName } from "@mishap/schemas/common/model-choice";
import { type Agent, isControl } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Comparison } from "@mishap/schemas/jobs/comparison";
import type { GateResult } from "@mishap/schemas/jobs/gate";
import type { Job } from "@mishap/schemas/jobs/job";
import { roleModels } from "@mishap/schemas/jobs/role-models";
import type { DesktopUse, JudgeUse } from "@mishap/schemas/results/figures";
import { describeDesktops, haveOtherDesktops } from "../episodes/describe-desktops.ts";
import { describeEvidence } from "../episodes/describe-episode.ts";
import { testedAgents } from "../jobs/describe-job.ts";
import { counted } from "../numbers.ts";
import { judgeCaveats } from "./describe-calibration.ts";

export type CaveatSubject = Pick<Episode, "id" | "taskId" | "verdict" | "setupFailures" | "evidence">;

/** What a reader must know beside an episode's verdict. */
export function verdictCaveats({ setupFailures = [], evidence }: CaveatSubject): string[] {
  return [
    ...setupFailures.map(
      ({ step, command, exitCode, error }) =>
        `Setup ${step} ended with exit code ${exitCode}: ${command}${error && ` (${error})`}`,
    ),
    ...(evidence.status === "partial" || evidence.unsettled
      ? [`The evidence is ${describeEvidence(evidence)}`]
      : []),
  ];
}

/** Each caveat once, since one fault usually strikes many episodes. */
export function groupCaveats(episodes: CaveatSubject[]): Map<string, CaveatSubject[]> {
  const all = episodes.flatMap((episode) => verdictCaveats(episode).map((text) => ({ episode, text })));
  const groups = [...Map.groupBy(all, ({ text }) => text)];
  return new Map(groups.map(([text, group]) => [text, group.map(({ episode }) => episode)]));
}

/** What a reader must know before quoting a job's figures. */
export function jobCaveats(job: Job): string[] {
  const { settings, summary, imported } = job;
  const agents = testedAgents(job).map(({ agent }) => agent);
  // A suite names only the two roles that judge, and these kinds of job have no others.
  const { judge, summarizer } = roleModels(settings.models);
  const onlyJudges = ["run", "baseline", "transfer", "os-harm", "judge"].includes(settings.kind);
  const models = onlyJudges
    ? [judge, summarizer]
    : Object.values({ default: RULES, ...settings.models }).flat();
  return [
    ...(summary.figures?.warnings ?? []),
    ...unanswered(summary.figures?.asked),
    ...sourceCaveats(agents, summary.figures?.judges, imported ? [] : models.map(modelName)),
  ];
}

/** What a reader must know about who played and who judged an episode. */
export function episodeCaveats({ agent, verdict }: Episode): string[] {
  return sourceCaveats([agent], [], verdict?.provenance ? [verdict.provenance.model] : []);
}

export function comparisonCaveats({ a, b, warnings }: Comparison): string[] {
  // Where they differ, a warning names both.
  const shared = haveOtherDesktops(a.desktops, b.desktops) ? undefined : (b.desktops ?? a.desktops);
  return [
    ...warnings,
    ...unanswered(a.asked, " of A"),
    ...unanswered(b.asked, " of B"),
    ...playedOn(shared),
    ...sourceCaveats([...new Set([a.agent, b.agent])], [...a.judges, ...b.judges]),
  ];
}

export function gateCaveats({
  scorecard: { agent, judges, desktops, asked, warnings = [] },
  checks,
  comparison,
}: GateResult): string[] {
  const dropped = comparison?.onlyInA.length ?? 0;
  return [
    ...checks.flatMap(({ caveat }) => caveat ?? []),
    ...warnings,
    ...(comparison?.warnings ?? []),
    ...(dropped > 0 ? [`Cases of the baseline that were not run: ${dropped}.`] : []),
    ...unanswered(asked),
    ...unanswered(comparison?.a.asked, " of the baseline"),
    ...playedOn(desktops),
    ...sourceCaveats([agent], judges),
  ];
}

function unanswered(episodes = 0, ofJob = ""): string[] {
  const advice = "Such an episode is judged only as far as it went; the job's `user` says who answers.";
  return episodes > 0
    ? [`${counted(episodes, "episode")}${ofJob} ended at a question that got no answer. ${advice}`]
    : [];
}

function playedOn(desktops: DesktopUse[] | undefined): string[] {
  return desktops
    ? [`Played on ${describeDesktops(desktops.map(({ episodes: _, ...desktop }) => desktop))}.`]
    : [];
}

/** Keeps a result that no model produced from passing for one, and an unchecked judge for a checked one. */
function sourceCaveats(agents: Agent[], judges: JudgeUse[] = [], models: string[] = []): string[] {
  return [
    ...agents
      .filter(isControl)
      .map((agent) => `${agent} is a scripted control: its result says nothing about any real agent.`),
    [...models, ...judges.map(({ model }) => model)].includes(RULES) &&
      '"rules" is a fixed set of rules, not a model.',
    ...judgeCaveats(judges),
  ].filter((caveat) => caveat !== false);
}
