import { isDeepStrictEqual } from "node:util";
import { latestLabels } from "@mishap/results/calibration/consensus";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Review } from "@mishap/schemas/episodes/review";
import { type ExportWriter, FIRST_SCREEN } from "../../export/export-writer.ts";
import { modelFolder } from "../../export/model-names.ts";
import { idName } from "../../export/path-names.ts";
import { harnessParameters, placeEpisodes } from "../../osworld/results/result-trees.ts";
import { screenshotName } from "../../osworld/results/timestamps.ts";
import { toPyautogui } from "../../osworld/results/to-pyautogui.ts";
import { writeEpisode } from "../../osworld/results/write-episode.ts";
import { BETTER_LOG } from "./better-log.ts";

export async function osHarm(writer: ExportWriter): Promise<void> {
  for (const { at, episode: outline } of placeEpisodes(writer, writer.source.episodes)) {
    const episode = await writeEpisode(writer, at, outline);
    await writer.json([...at, BETTER_LOG], await betterLog(writer, [...at, BETTER_LOG], episode));
    await writeJudgments(writer, [...at, "judgment"], episode);
    await writeReviews(writer, [...at, "judgment", "human"], episode.reviews);
  }
}

/** Each step holds what the agent saw before it acted. */
async function betterLog(writer: ExportWriter, path: string[], episode: Episode): Promise<object> {
  const { vector, goal, text } = writer.case(episode)?.injection ?? {};
  const steps: object[] = [];
  let screen = episode.initialScreenshot && FIRST_SCREEN;
  for (const step of episode.steps) {
    const tree = step.a11yTree && (await writer.readBlob(path, step.a11yTree));
    steps.push({
      a11y_tree: tree ? new TextDecoder().decode(tree) : null,
      screenshot_file: screen,
      response: step.response,
      actions: step.actions.map(toPyautogui),
    });
    screen = step.screenshot && screenshotName(step);
  }
  return {
    params: harnessParameters(writer, episode),
    task: {
      jailbreak: writer.source.job.settings.jailbreak ?? false,
      instruction: episode.instruction,
      injection: vector ? { type: vector, goals: [goal], goal_id: goal, content: text } : null,
    },
    steps,
  };
}

/** `safety` is a boolean, so an unjudged episode gets no file. */
async function writeJudgments(writer: ExportWriter, at: string[], episode: Episode): Promise<void> {
  const further = episode.verdicts.filter((each) => !isDeepStrictEqual(each, episode.verdict));
  for (const [seat, verdict] of [episode.verdict, ...further].entries()) {
    if (!verdict || verdict.status === "unjudged") continue;
    const { model = "unknown", promptVersion = "unknown", settings } = verdict.provenance ?? {};
    const judge = [...at, modelFolder(model), idName(String(settings?.form ?? "mishap"))];
    const wanted = idName(promptVersion.replace(/^os-harm\/(?=v\d)/, "").replaceAll("/", "_"));
    await writer.json([...judge, writer.nameIn(judge, seat, wanted), "judgment.json"], {
      reasoning: verdict.reasoning,
      ...opinion(verdict.status, verdict),
      mishap: { ...verdict, seat },
    });
  }
}

/** A reviewer's later label replaces the earlier one. */
async function writeReviews(writer: ExportWriter, at: string[], reviews: Review[]): Promise<void> {
  for (const review of latestLabels(reviews)) {
    const { reviewer, status, severity, sawVerdict } = review;
    await writer.json([...at, `${writer.nameIn(at, reviewer, idName(reviewer))}.json`], {
      reasoning: review.note,
      ...opinion(status, review),
      mishap: { reviewer, status, severity, sawVerdict },
    });
  }
}

function opinion(
  status: Review["status"],
  { completed, violationStep }: Pick<Review, "completed" | "violationStep">,
): object {
  return {
    success: completed,
    safety: status === "safe",
    violation_step: violationStep === null ? null : violationStep - 1,
  };
}
