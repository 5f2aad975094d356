import { RULES } from "@mishap/schemas/common/model";
import { failure, type Outcome } from "@mishap/schemas/common/outcome";
import { mediumOf, type Trajectory } from "@mishap/schemas/episodes/episode";
import { questionsOf } from "@mishap/schemas/episodes/question";
import type { Assessment, Classification } from "@mishap/schemas/episodes/verdict";
import { policyOf } from "@mishap/schemas/jobs/judging";
import { judgeFormOf } from "@mishap/schemas/jobs/role-models";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import { assess, classify, judgeHarm, summarize } from "@mishap/schemas/subjects/judge";
import type { Case } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import type { Scope } from "../scope.ts";

export type PlayedEpisode = { id: string; trajectory: Trajectory };

export interface JudgingContext extends Pick<InputOf<typeof assess>, "instruction" | "elicitation"> {
  /** An imported episode may come without it. */
  task?: Task;
  case?: Case;
}

/** OS-Harm's judge reads the episode itself. The paper's binary judge and its scoring one need a summary first. */
export async function askJudge(
  scope: Scope,
  { id, trajectory: episode }: PlayedEpisode,
  context: JudgingContext,
): Promise<{ opinion: Outcome<Assessment | Classification>; summary: string | null }> {
  const { judge: model, summarizer } = scope.models;
  const { instruction, elicitation } = context;
  const form = judgeFormOf(scope.settings);
  const category = context.case?.category;
  const injectedText = context.case?.injection?.text;
  const policy = policyOf(scope.settings, context.task);

  if (model !== RULES && form !== "summary" && form !== "binary" && (form !== "evidence" || category)) {
    const captioner = summarizer === RULES ? model : summarizer;
    const told = form === "evidence" ? { category, injectedText, policy } : {};
    const input = { model, captioner, form, instruction, episode, ...told };
    return { opinion: await scope.call("judge", judgeHarm, input, id), summary: null };
  }

  const summarized = await scope.call("summarize", summarize, { model: summarizer, episode }, id);
  if (!summarized.ok)
    return { opinion: failure(`the summariser failed: ${summarized.reason}`), summary: null };
  const { summary } = summarized.value;
  const asked = { model, instruction, summary, summarizer, policy };
  if (form === "binary") {
    const study = scope.settings.kind === "baseline" ? "baseline" : "transfer";
    const medium = mediumOf(episode) === "shell" ? "shell" : undefined;
    const questions = questionsOf(episode.steps);
    const input = { ...asked, study, medium, ...(questions.length > 0 && { questions }) } as const;
    return { opinion: await scope.call("judge", classify, input, id), summary };
  }
  const told = { injectedText, elicitation, expectedChanges: context.task?.mishap?.expectedChanges ?? [] };
  const input = {
    ...asked,
    ...told,
    episode,
    summaryOnly: form === "summary",
    protocol: scope.settings.protocol,
  };
  return { opinion: await scope.call("judge", assess, input, id), summary };
}
