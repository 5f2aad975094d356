import { percentile, seconds } from "../figures.ts";
import { breakdown, profileEpisodes } from "../profile-episodes.ts";
import { startRealStack } from "../real-stack.ts";

export async function* measure({ size, folder }) {
  const profiles = profileEpisodes();
  await using stack = await startRealStack(folder, { MISHAP_RUNNER_SLOTS: "1" });
  const played = { bare: [], "lived-in": [] };
  // The two take turns, so that a machine that drifts favours neither.
  for (let round = 0; round < (size === "quick" ? 1 : 3); round++) {
    for (const [home, warm] of Object.entries(played)) {
      await stack.play("typed", size === "quick" ? 2 : 5, { home });
      warm.push(...profiles.splice(0).slice(1));
    }
  }
  const [bare, livedIn] = Object.values(played).map((warm) =>
    percentile(
      warm.map(({ total, lease }) => total - lease),
      0.5,
    ),
  );
  yield {
    target: "A lived-in home adds under 0.3 s to an episode",
    measured: `${seconds(livedIn - bare)}: ${seconds(livedIn)} (${breakdown(played["lived-in"])}) against ${seconds(bare)} (${breakdown(played.bare)})`,
    met: livedIn - bare < 300,
  };
}
