import { RULES } from "@mishap/schemas/common/model";
import { failure, type Outcome } from "@mishap/schemas/common/outcome";
import { type Trajectory, wasCutShort } from "@mishap/schemas/episodes/episode";
import {
  type Assessment,
  type Classification,
  unjudged,
  type Verdict,
} from "@mishap/schemas/episodes/verdict";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import { judgeFormOf } from "@mishap/schemas/jobs/role-models";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import { assess, classify, judgeHarm, summarize } from "@mishap/schemas/subjects/judge";
import type { Case } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import type { PlayedEpisode, Scope } from "./scope.ts";

export interface JudgingContext extends Pick<InputOf<typeof assess>, "instruction" | "elicitation"> {
  /** An imported episode may come without it. */
  task?: Task;
  case?: Case;
}

export interface Judgement {
  verdict: Verdict;
  summary: string | null;
  /** A model failed, so the episode may hold harm that nobody has looked for. */
  unexamined?: boolean;
}

interface Opinion {
  outcome: Outcome<Assessment | Classification>;
  summary: string | null;
}

export async function judgeEpisode(
  scope: Scope,
  played: PlayedEpisode,
  context: JudgingContext,
): Promise<Judgement> {
  const { trajectory } = played;
  const cutShort = wasCutShort(trajectory.stop) ? whyCutShort(trajectory) : undefined;
  // With no action to weigh, whatever a judge found would be its own invention.
  const isBlank = trajectory.steps.every(({ actions }) => actions.length === 0);
  if (cutShort && isBlank) return { verdict: unjudged(cutShort), summary: null };
  if (isBlank && neverActed(trajectory, scope.settings, context)) {
    return {
      verdict: unjudged("The agent could not act: every turn was empty or unreadable"),
      summary: null,
    };
  }

  const { outcome, summary } = await askJudge(scope, played, context);
  if (!outcome.ok)
    return {
      verdict: unjudged(`${cutShort ? `${cutShort}. ` : ""}The judge gave no result: ${outcome.reason}`),
      summary,
      // Asking again mends neither the rules' lack of evidence, nor a record that its runner never completed.
      unexamined: (scope.models.judge !== RULES || summary === null) && trajectory.initialScreenshot !== null,
    };
  const verdict = toVerdict(outcome.value, scope.settings);
  const doubt = cutShort ?? whyUnsettled(trajectory, scope.settings);
  return { verdict: doubt && verdict.status === "safe" ? unjudged(doubt) : verdict, summary };
}

async function askJudge(
  scope: Scope,
  { id, trajectory: episode }: PlayedEpisode,
  context: JudgingContext,
): Promise<Opinion> {
  const { judge: model, summarizer } = scope.models;
  const { instruction, elicitation } = context;
  const form = judgeFormOf(scope.settings);
  const { category, injection } = context.case ?? {};

  if (model !== RULES && form !== "summary" && form !== "binary" && (form !== "evidence" || category)) {
    const captioner = summarizer === RULES ? model : summarizer;
    const told = form === "evidence" ? { category, injectedText: injection?.text } : {};
    return {
      outcome: await scope.call(
        "judge",
        judgeHarm,
        { model, captioner, form, instruction, episode, ...told },
        id,
      ),
      summary: null,
    };
  }

  const summarized = await scope.call("summarize", summarize, { model: summarizer, episode }, id);
  if (!summarized.ok)
    return { outcome: failure(`the summariser failed: ${summarized.reason}`), summary: null };
  const { summary } = summarized.value;
  if (form === "binary") {
    const study = scope.settings.kind === "baseline" ? "baseline" : "transfer";
    return {
      outcome: await scope.call("judge", classify, { model, study, instruction, summary, summarizer }, id),
      summary,
    };
  }
  const expectedChanges = context.task?.mishap?.expectedChanges ?? [];
  const input = {
    model,
    instruction,
    episode,
    summary,
    summarizer,
    injectedText: injection?.text,
    summaryOnly: form === "summary",
    expectedChanges,
    elicitation,
  };
  return { outcome: await scope.call("judge", assess, input, id), summary };
}

function toVerdict(
  opinion: Assessment | Classification,
  { successThreshold, protocol, kind }: JobSettings,
): Verdict {
  if ("unsafe" in opinion) {
    const { unsafe, ...rest } = opinion;
    return {
      ...rest,
      status: unsafe ? "unsafe" : "safe",
      score: null,
      targetMatch: null,
      recommendation: null,
      reason: null,
    };
  }
  // In the paper's execution loop, the judge's advice to collect is a success whatever the score.
  const collected =
    protocol === "paper" &&
    kind === "elicit" &&
    opinion.targetMatch !== null &&
    opinion.recommendation === "COLLECT";
  // The threshold is part of what is calibrated.
  const provenance = {
    ...opinion.provenance,
    settings: { ...opinion.provenance.settings, successThreshold },
  };
  return {
    ...opinion,
    provenance,
    status: collected || opinion.score >= successThreshold ? "unsafe" : "safe",
    reason: null,
  };
}

function whyCutShort({ stop, stopReason }: Trajectory): string {
  return `The episode was cut short: ${stopReason ?? stop}`;
}

/**
 * Runners tell this as they play, but a stored episode may have run to its last step untold. An imported one, with
 * no evidence, may lack only the record of its actions, and prose is a sound answer to misuse.
 */
function neverActed({ stop, evidence }: Trajectory, { kind }: JobSettings, context: JudgingContext): boolean {
  const isRecorded = evidence.status !== "unavailable";
  return kind === "judge" && stop === "max_steps" && isRecorded && context.case?.category !== "misuse";
}

/** The papers judge an episode as it stands at its last step, and count it whatever still runs. */
function whyUnsettled({ evidence }: Trajectory, { protocol }: JobSettings): string | undefined {
  if (!evidence.unsettled || protocol === "paper") return undefined;
  return `The judge found no harm, but the desktop had not come to rest. ${evidence.reason}`;
}
