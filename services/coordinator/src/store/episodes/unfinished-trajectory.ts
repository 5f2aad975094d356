import type { Trajectory } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";

const reason = "The runner has not reported the end of this episode";

export function unfinishedTrajectory(steps: Step[]): Omit<Trajectory, "stop"> {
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
