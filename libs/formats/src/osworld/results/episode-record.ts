import { Episode } from "@mishap/schemas/episodes/episode";
import { Case } from "@mishap/schemas/tasks/suite";

/** Lies beside an exported trajectory, with all that the other tool's files have no place for. */
export const EPISODE_RECORD = "mishap_episode.json";

export const EpisodeRecord = Episode.extend({ case: Case.optional() });
