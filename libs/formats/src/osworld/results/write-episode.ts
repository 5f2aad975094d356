import { Episode, wasCutShort } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import { Case } from "@mishap/schemas/tasks/suite";
import { type ExportWriter, jsonText } from "../../export/export-writer.ts";
import type { EpisodeOutline } from "../../export/exported-job.ts";
import { screenshotName, toActionTimestamp } from "./timestamps.ts";
import { toPyautogui } from "./to-pyautogui.ts";

/** Lies beside an exported trajectory, with all that the other tool's files have no place for. */
export const EPISODE_RECORD = "mishap_episode.json";

export const EpisodeRecord = Episode.extend({ case: Case.optional() });

/** The files that OSWorld, AutoElicit and OS-Harm have in common. Gives the episode without its lost screens. */
export async function writeEpisode(
  writer: ExportWriter,
  at: string[],
  outline: EpisodeOutline,
): Promise<Episode> {
  const episode = await writer.source.whole(outline);
  const { stop, stopReason, taskScore } = episode;
  const shown = await writer.screens(at, episode, screenshotName);
  const crash = stop === null || wasCutShort(stop) ? [{ Error: stopReason ?? stop ?? "still running" }] : [];
  const lines = [...shown.steps.flatMap(actionLines), ...crash];
  await writer.write([...at, "traj.jsonl"], lines.map((line) => jsonText(line)).join(""));
  await writer.blob([...at, "recording.mp4"], episode.video);
  await writer.write([...at, "instruction.txt"], episode.instruction);
  // Without this file, the originals leave the episode out of their averages.
  if (taskScore !== null) await writer.write([...at, "result.txt"], `${taskScore}\n`);
  await writer.json([...at, EPISODE_RECORD], { ...episode, case: writer.case(episode) });
  return shown;
}

/** Mishap looks at the screen once a turn, so the actions of a turn share its screenshot. */
function actionLines(step: Step): object[] {
  return step.actions.map((action, index) => {
    const done = action.type === "done" || action.type === "fail";
    return {
      step_num: step.step,
      action_timestamp: toActionTimestamp(step.endedAt),
      action: toPyautogui(action),
      response: step.response,
      reward: 0,
      done,
      info: done ? { [action.type]: true } : (step.results?.[index] ?? {}),
      screenshot_file: step.screenshot && screenshotName(step),
    };
  });
}
