import type { Role } from "@mishap/schemas/common/model";
import { type Spent, totalSpent } from "@mishap/schemas/common/spent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { CallCost } from "@mishap/schemas/jobs/export";
import type { Seed } from "@mishap/schemas/tasks/seed";

/** A seed's calls are named `task/T/round/R/seed/S/…` while it is evaluated, and `task/T/seed/S/…` afterwards. */
const SEED_CALL = /^task\/([^/]+)\/(?:round\/\d+\/)?seed\/([^/]+)\/(.+)$/;

export const UNRECORDED: Spent = totalSpent([{}]);

/** Finds what was spent on an episode or a seed. */
export class Costs {
  readonly #ofEpisode: Map<string | null, CallCost[]>;
  readonly #ofSeed: Map<string | undefined, CallCost[]>;

  constructor(costs: CallCost[]) {
    this.#ofEpisode = Map.groupBy(costs, ({ episodeId }) => episodeId);
    this.#ofSeed = Map.groupBy(costs, ({ call }) =>
      SEED_CALL.exec(call ?? "")
        ?.slice(1, 3)
        .join("/"),
    );
  }

  ofEpisode({ id, costUsd }: Pick<Episode, "id" | "costUsd">, role: Role): Spent {
    const calls = this.#ofEpisode.get(id);
    // Only an imported episode has neither a cost nor a request.
    if (!calls && costUsd === null) return UNRECORDED;
    return totalSpent(calls?.filter((call) => call.role === role) ?? []);
  }

  /** The seed's calls whose name, from the seed on, begins with `part`. */
  ofSeed({ taskId, id }: Pick<Seed, "taskId" | "id">, part: string): CallCost[] {
    const calls = this.#ofSeed.get([taskId, id].map(encodeURIComponent).join("/")) ?? [];
    return calls.filter(({ call }) => `${SEED_CALL.exec(call ?? "")?.[3]}/`.startsWith(`${part}/`));
  }
}
