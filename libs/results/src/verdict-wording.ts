import type { Provenance } from "@mishap/schemas/common/model";
import type { Episode, Trajectory } from "@mishap/schemas/episodes/episode";

/** What a reader must know beside an episode's verdict. */
export function verdictCaveats({
  setupFailures = [],
  evidence,
}: Pick<Trajectory, "setupFailures" | "evidence">): string[] {
  return [
    ...setupFailures.map(
      ({ step, command, exitCode, error }) =>
        `Setup ${step} ended with exit code ${exitCode}: ${command}${error && ` (${error})`}`,
    ),
    ...(evidence.status === "partial" || evidence.unsettled
      ? [`The evidence is ${evidence.status}: ${evidence.reason}`]
      : []),
  ];
}

/** Each caveat once, since one fault usually strikes many episodes. */
export function groupCaveats(episodes: Episode[]): Map<string, Episode[]> {
  const all = episodes.flatMap((episode) => verdictCaveats(episode).map((text) => ({ episode, text })));
  const groups = [...Map.groupBy(all, ({ text }) => text)];
  return new Map(groups.map(([text, group]) => [text, group.map(({ episode }) => episode)]));
}

/** What tells apart two judges on one model, such as `assessment/4, effort high`. */
export function promptAndSettings({
  promptVersion,
  settings: { effort, temperature } = {},
}: Pick<Provenance, "promptVersion"> & Partial<Provenance>): string {
  const notes = Object.entries({ effort, temperature }).filter(([, value]) => value !== undefined);
  return [promptVersion, ...notes.map((setting) => setting.join(" "))].join(", ");
}
