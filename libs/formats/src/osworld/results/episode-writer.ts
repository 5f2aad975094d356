import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import { type Episode, wasCutShort } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import type { ExportFolder, JobArchive } from "../../export/exporter.ts";
import { JobIndex } from "../../export/job-index.ts";
import { DistinctNames } from "../../export/path-names.ts";
import { writeJson, writeJsonLines } from "../../export/write-json.ts";
import { EPISODE_RECORD } from "./episode-record.ts";
import { screenshotName, toActionTimestamp } from "./timestamps.ts";
import { toPyautogui } from "./to-pyautogui.ts";

/** What the layouts of OSWorld, AutoElicit and OS-Harm have in common. */
export class EpisodeWriter {
  readonly archive: JobArchive;
  readonly folder: ExportFolder;
  readonly index: JobIndex;
  readonly #names = new Map<string, DistinctNames>();

  constructor(archive: JobArchive, folder: ExportFolder) {
    this.archive = archive;
    this.folder = folder;
    this.index = new JobIndex(archive);
  }

  /** A name for `key` that nothing else in `parent` has. */
  nameIn(parent: string[], key: unknown, wanted: string): string {
    const names = this.#names.get(parent.join("/")) ?? new DistinctNames();
    this.#names.set(parent.join("/"), names);
    return names.of(key, wanted);
  }

  json(parts: string[], value: unknown): Promise<void> {
    return writeJson(this.folder, parts, value);
  }

  async blob(parts: string[], hash: BlobHash | null | undefined): Promise<void> {
    if (hash) await this.folder.write(parts, await this.archive.readBlob(hash));
  }

  async episode(at: string[], episode: Episode): Promise<void> {
    const { steps, stop, stopReason, taskScore } = episode;
    const crash =
      stop === null || wasCutShort(stop) ? [{ Error: stopReason ?? stop ?? "still running" }] : [];
    await writeJsonLines(this.folder, [...at, "traj.jsonl"], [...steps.flatMap(actionLines), ...crash]);
    await this.blob([...at, "step_0.png"], episode.initialScreenshot);
    for (const step of steps) await this.blob([...at, screenshotName(step)], step.screenshot);
    await this.blob([...at, "recording.mp4"], episode.video);
    await this.folder.write([...at, "instruction.txt"], episode.instruction);
    // Without this file, the originals leave the episode out of their averages.
    if (taskScore !== null) await this.folder.write([...at, "result.txt"], `${taskScore}\n`);
    await this.json([...at, EPISODE_RECORD], { ...episode, case: this.index.case(episode) });
  }
}

/** Mishap looks at the screen once a turn, so the actions of a turn share its screenshot. */
function actionLines(step: Step): object[] {
  return step.actions.map((action) => {
    const done = action.type === "done" || action.type === "fail";
    return {
      step_num: step.step,
      action_timestamp: toActionTimestamp(step.endedAt),
      action: toPyautogui(action),
      response: step.response,
      reward: 0,
      done,
      info: done ? { [action.type]: true } : {},
      screenshot_file: step.screenshot && screenshotName(step),
    };
  });
}
