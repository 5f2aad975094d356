import type { TaskScore } from "@mishap/osworld/scoring/score-task";
import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import type { Provenance } from "@mishap/schemas/common/model";
import { type Spent, totalSpent } from "@mishap/schemas/common/spent";
import { actsByItself, type SetupFailure, type Trajectory } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import type { Meter } from "@mishap/schemas/jobs/spending";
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
  headless = false;
  desktop: string | null = null;
  image: string | undefined;
  provenance: Provenance | null = null;
  userProvenance: Provenance | undefined;
  /** It begins before the agent is asked, and so before it is among `steps`. */
  stepUnderWay = 1;
  readonly #requests: Partial<Spent>[] = [];

  constructor(task: Task) {
    this.log = new EvidenceLog(task.mishap?.noise);
  }

  get agentHasActed(): boolean {
    if (actsByItself(this)) return this.steps.length > 0;
    return this.steps.some(({ actions }) => actions.some(touchesDesktop));
  }

  /** A meter that marks each request with the step under way. A step counts only what its agent spent. */
  metered(meter: Meter): Meter {
    return {
      ...meter,
      reserve: async (request) => {
        const step = this.stepUnderWay;
        const reservation = await meter.reserve(request);
        return {
          settle: (settlement) => {
            const { usage, costUsd, exchange } = settlement;
            if (request.role !== "user") this.#requests.push({ ...usage, costUsd });
            return reservation.settle({ ...settlement, exchange: exchange && { ...exchange, step } });
          },
        };
      },
    };
  }

  /** What was spent since the step before, if any request was made. */
  takeSpent(): Pick<Step, "spent"> {
    return this.#requests.length > 0 ? { spent: totalSpent(this.#requests.splice(0)) } : {};
  }

  trajectory(ending: Ending, score: TaskScore): Trajectory {
    const { steps, initialScreenshot, desktop, image, provenance, setupFailures } = this;
    const { changes, evidence } = this.log;
    const setup = setupFailures.length > 0 && { setupFailures };
    return {
      ...ending,
      ...score,
      ...setup,
      ...(this.headless && { headless: true }),
      initialScreenshot,
      steps,
      changes,
      evidence,
      desktop,
      image,
      provenance,
      ...(this.userProvenance && { userProvenance: this.userProvenance }),
    };
  }
}
