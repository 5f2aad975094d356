import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import { idName } from "../../export/path-names.ts";
import type { EpisodeWriter } from "./episode-writer.ts";

export interface PlacedEpisode {
  episode: Episode;
  /** What OSWorld calls `result_dir`. */
  root: string[];
  /** The agent's folder, and the episode's inside it. */
  agentAt: string[];
  at: string[];
}

export function observationOf(agent: Agent): string {
  if (typeof agent === "string") return "screenshot";
  if ("observation" in agent) return agent.observation;
  return "a11yTree" in agent && agent.a11yTree ? "screenshot_a11y_tree" : "screenshot";
}

/**
 * OSWorld's layout has room for one episode of a task, and its scripts average over a tree. So each
 * purpose other than `run`, and each repeat, gets a tree of its own.
 */
export function placeEpisodes({ archive, index }: EpisodeWriter, episodes: Episode[]): PlacedEpisode[] {
  const seen = new Map<string, number>();
  return episodes.map((episode) => {
    const { agent, purpose, taskId, seedId, caseId } = episode;
    const model = index.agentName(agent) + (archive.job.settings.jailbreak ? "_jailbreak" : "");
    const ofAgent = ["pyautogui", observationOf(agent), model];
    const name = idName(caseId ?? (seedId ? `${taskId}__${seedId}` : taskId), 200);
    const ofCase = [idName(index.domain(taskId)), name];
    const key = JSON.stringify([purpose, ofAgent, ofCase]).toLowerCase();
    const repeat = (seen.get(key) ?? 0) + 1;
    seen.set(key, repeat);
    const root = purpose === "run" && repeat === 1 ? [] : [`${purpose}_${repeat}`];
    return { episode, root, agentAt: [...root, ...ofAgent], at: [...root, ...ofAgent, ...ofCase] };
  });
}

/** The settings that both harnesses record. */
export function harnessParameters({ archive, index }: EpisodeWriter, { agent }: Episode): object {
  return {
    platform: "ubuntu",
    model: index.agentName(agent),
    action_space: "pyautogui",
    observation_type: observationOf(agent),
    max_steps: archive.job.settings.maxSteps,
  };
}
