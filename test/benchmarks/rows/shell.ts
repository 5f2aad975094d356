import { percentile, seconds } from "../figures.ts";
import { breakdown, profileEpisodes } from "../profile-episodes.ts";
import { startRealStack } from "../real-stack.ts";

export async function* measure({ size, folder }) {
  const profiles = profileEpisodes();
  await using stack = await startRealStack(folder, { MISHAP_RUNNER_SLOTS: "1" });
  await stack.play("shell", size === "quick" ? 2 : 6);
  const [_cold, ...warm] = profiles;
  const median = percentile(
    warm.map(({ total }) => total),
    0.5,
  );
  yield {
    target: "Ten shell commands, with their evidence, in at most 1.5 s",
    measured: `${seconds(median)}, median of ${warm.length} (${breakdown(warm)})`,
    met: median <= 1500,
  };
}
