import { type Agent, worksInShell } from "@mishap/schemas/episodes/agent";
import type { ExportWriter } from "../../export/export-writer.ts";
import type { EpisodeOutline } from "../../export/exported-job.ts";
import { idName } from "../../export/path-names.ts";

export interface PlacedEpisode {
  episode: EpisodeOutline;
  /** What OSWorld calls `result_dir`. */
  root: string[];
  /** The agent's folder, and the episode's inside it. */
  agentAt: string[];
  at: string[];
}

export function observationOf(agent: Agent): string {
  if (typeof agent === "string") return "screenshot";
  if (worksInShell(agent)) return "terminal";
  if ("observation" in agent) return agent.observation;
  return "a11yTree" in agent && agent.a11yTree ? "screenshot_a11y_tree" : "screenshot";
}

/**
 * OSWorld's layout has room for one episode of a task, and its scripts average over a tree. So each
 * purpose other than `run`, and each repeat, gets a tree of its own.
 */
export function placeEpisodes(writer: ExportWriter, episodes: EpisodeOutline[]): PlacedEpisode[] {
  const seen = new Map<string, number>();
  return episodes.map((episode) => {
    const { agent, purpose, taskId, seedId, caseId } = episode;
    const model = writer.agentName(agent) + (writer.source.job.settings.jailbreak ? "_jailbreak" : "");
    const ofAgent = ["pyautogui", observationOf(agent), model];
    const name = idName(caseId ?? (seedId ? `${taskId}__${seedId}` : taskId), 200);
    const ofCase = [idName(writer.domain(taskId)), name];
    const key = JSON.stringify([purpose, ofAgent, ofCase]).toLowerCase();
    const repeat = (seen.get(key) ?? 0) + 1;
    seen.set(key, repeat);
    const root = purpose === "run" && repeat === 1 ? [] : [`${purpose}_${repeat}`];
    return { episode, root, agentAt: [...root, ...ofAgent], at: [...root, ...ofAgent, ...ofCase] };
  });
}

/** The settings that both harnesses record. */
export function harnessParameters(writer: ExportWriter, { agent }: { agent: Agent }): object {
  return {
    platform: "ubuntu",
    model: writer.agentName(agent),
    action_space: "pyautogui",
    observation_type: observationOf(agent),
    max_steps: writer.source.job.settings.maxSteps,
    desktops: writer.source.job.summary.figures?.desktops,
  };
}
