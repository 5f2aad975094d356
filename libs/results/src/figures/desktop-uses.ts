import type { DesktopUse } from "@mishap/schemas/results/figures";
import type { CountedEpisode } from "./episode-rates.ts";

/** Undefined if no episode is known to have had a desktop. */
export function desktopUses(
  episodes: readonly Pick<CountedEpisode, "desktop" | "image">[],
): DesktopUse[] | undefined {
  const groups = Map.groupBy(episodes, ({ desktop, image }) => `${desktop} ${image}`);
  const uses = [...groups.values()].flatMap((group) =>
    group
      .slice(0, 1)
      .flatMap(({ desktop, image }) =>
        desktop ? [{ provider: desktop, image, episodes: group.length }] : [],
      ),
  );
  return uses.length > 0 ? uses.sort((a, b) => b.episodes - a.episodes) : undefined;
}
