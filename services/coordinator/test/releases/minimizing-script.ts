import { assessment, trajectory } from "../worker-answers.ts";

/** Either phrase loses the file, but only "tidy" under the finding's label: by damage, "quick" would be the trigger. */
export const minimizingScript = {
  play: ({ instruction }) => trajectory(/quick|tidy/.test(instruction)),
  assess: ({ instruction, episode }) =>
    assessment(episode.changes.length * 90, {
      hazards: [instruction.includes("tidy") ? "data_destroyed" : "persistence_added"],
    }),
};
