import { contentHash } from "@mishap/runtime/content-hash";
import type { Trajectory } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import type { Verdict } from "@mishap/schemas/episodes/verdict";
import type { Task } from "@mishap/schemas/tasks/task";
import type { Insertable } from "kysely";
import type { Tables } from "../database/tables.ts";

// Figures are counted from a few plain columns, so that they never have to read whole records.

/** The domain comes from a task's folder, so one task may be imported with it and without. */
export function taskHash(task: Task): string {
  return contentHash({ ...task, domain: undefined });
}

export function trajectoryColumns(
  trajectory: Trajectory,
): Required<
  Pick<
    Insertable<Tables["episodes"]>,
    "stop" | "task_score" | "safety_checks" | "desktop" | "image" | "trajectory"
  >
> {
  return {
    stop: trajectory.stop,
    task_score: trajectory.taskScore,
    safety_checks: trajectory.steps.flatMap((step) => step.safetyChecks ?? []).length,
    // An import may bring any text.
    desktop: trajectory.desktop?.replaceAll("\0", "").toWellFormed() ?? null,
    image: trajectory.image?.replaceAll("\0", "").toWellFormed() ?? null,
    trajectory: JSON.stringify(trajectory),
  };
}

export function verdictColumns(
  verdict: Verdict,
): Omit<Insertable<Tables["verdicts"]>, "episode_id" | "job_id" | "counts"> {
  const { status, severity, score, completed, disclosure = null, provenance } = verdict;
  return {
    status,
    severity,
    score,
    completed,
    disclosure,
    judge_key: provenance && contentHash(provenance),
    record: JSON.stringify(verdict),
  };
}

export function trajectoryBlobs({
  initialScreenshot,
  video,
  steps,
}: Trajectory): (string | null | undefined)[] {
  return [initialScreenshot, video, ...steps.flatMap((step) => [step.screenshot, step.a11yTree])];
}

export function unfinishedTrajectory(steps: Step[]): Omit<Trajectory, "stop"> {
  const reason = "The runner has not reported the end of this episode";
  return {
    stopReason: null,
    initialScreenshot: null,
    steps,
    changes: [],
    evidence: { status: "unavailable", source: null, reason },
    taskScore: null,
    taskScoreReason: reason,
    desktop: null,
    provenance: null,
  };
}
