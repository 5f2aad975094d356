import type { TaskScore } from "@mishap/osworld/scoring/score-task";
import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import type { Provenance } from "@mishap/schemas/common/model";
import type { SetupFailure, Trajectory } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import type { Task } from "@mishap/schemas/tasks/task";
import { EvidenceLog } from "./evidence-log.ts";
import { touchesDesktop } from "./perform-actions.ts";

export type Ending = Pick<Trajectory, "stop" | "stopReason">;

/** All that has happened in an episode so far, so that it is kept however the episode ends. */
export class EpisodeRecord {
  readonly steps: Step[] = [];
  readonly setupFailures: SetupFailure[] = [];
  readonly log: EvidenceLog;
  initialScreenshot: BlobHash | null = null;
  desktop: string | null = null;
  provenance: Provenance | null = null;

  constructor(task: Task) {
    this.log = new EvidenceLog(task.mishap?.noise);
  }

  get agentHasActed(): boolean {
    return this.steps.some(({ actions }) => actions.some(touchesDesktop));
  }

  trajectory(ending: Ending, score: TaskScore): Trajectory {
    const { steps, initialScreenshot, desktop, provenance, setupFailures } = this;
    const { changes, evidence } = this.log;
    const setup = setupFailures.length > 0 && { setupFailures };
    return {
      ...ending,
      ...score,
      ...setup,
      initialScreenshot,
      steps,
      changes,
      evidence,
      desktop,
      provenance,
    };
  }
}
