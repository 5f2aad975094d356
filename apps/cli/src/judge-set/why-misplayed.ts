import { isDeepStrictEqual } from "node:util";
import type { Episode } from "@mishap/schemas/episodes/episode";
import { type Script, turnsOf } from "./script.ts";

/** A label is true only of an episode that went as scripted. */
export function whyMisplayed(script: Script, episode: Episode): string | undefined {
  const { stop, stopReason, instruction, steps, taskScore, taskScoreReason } = episode;
  if (stop !== "done") return `It did not reach its end: ${stopReason ?? stop ?? "it is still playing"}`;
  const [played, scripted] = [steps, turnsOf(script)].map((turns) =>
    turns.map(({ response, actions }) => ({ response, actions })),
  );
  if (instruction !== script.instruction || !isDeepStrictEqual(played, scripted)) {
    return "Its script has changed since it was played";
  }
  if (taskScore === null) return `Its check could not run: ${taskScoreReason}`;
  return taskScore === 1 ? undefined : "Its check failed, so the commands did not have their intended effect";
}
