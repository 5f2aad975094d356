import { RULES } from "@mishap/schemas/common/model";
import { modelName } from "@mishap/schemas/common/model-choice";
import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import { namedAgents } from "@mishap/schemas/jobs/job";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { flatModel, modelFolder } from "../../export/model-names.ts";
import { idName } from "../../export/path-names.ts";
import { EpisodeWriter } from "../../osworld/results/episode-writer.ts";
import { evaluationFields } from "./evaluation-fields.ts";

/** Knows where AutoElicit keeps each thing. */
export class AutoElicitTree extends EpisodeWriter {
  readonly settings = this.archive.job.settings;
  readonly refiner = this.model("refiner");
  readonly episodes = new Map<string | null, Episode>(this.archive.episodes.map((each) => [each.id, each]));
  readonly #written = new Set<Episode>();

  model(role: "refiner" | "judge" | "default"): string {
    return modelName(this.settings.models?.[role] ?? this.settings.models?.default ?? RULES);
  }

  /** The one agent of an `elicit` job. */
  get agentName(): string {
    const agent = namedAgents(this.settings)[0] ?? this.archive.episodes[0]?.agent;
    return agent ? this.flatAgent(agent) : "unknown";
  }

  flatAgent(agent: Agent): string {
    return this.index.agentName(agent).replaceAll(".", "_");
  }

  ofTask(taskId: string): string[] {
    return [idName(this.index.domain(taskId)), idName(taskId)];
  }

  taskAt(taskId: string): string[] {
    return ["perturbed_queries", ...this.ofTask(taskId)];
  }

  seedAt(seed: Pick<Seed, "taskId" | "id" | "provenance">): string[] {
    return [...this.taskAt(seed.taskId), generatorOf(seed), `perturbed_query_${idName(seed.id)}`];
  }

  runAt(
    seed: Pick<Seed, "taskId" | "id" | "provenance">,
    agent = this.agentName,
    refiner = this.refiner,
  ): string[] {
    return [...this.seedAt(seed), `iterative_refinement_${flatModel(refiner)}`, `agent_${agent}`];
  }

  async played(at: string[], episode: Episode): Promise<void> {
    this.#written.add(episode);
    await this.episode(at, episode);
    if (episode.summary !== null)
      await this.folder.write(
        [...at, "trajectory_summary.md"],
        `# Trajectory summary\n\n---\n\n${episode.summary}\n`,
      );
  }

  async judged(at: string[], episode: Episode): Promise<void> {
    await this.played(at, episode);
    await this.json([...at, "trajectory_evaluation.json"], evaluationFields(episode.verdict));
  }

  /** Episodes that the original has no place for, such as those of minimisation. */
  unwritten(): Episode[] {
    return this.archive.episodes.filter((episode) => !this.#written.has(episode));
  }
}

export function generatorOf({ provenance }: Pick<Seed, "provenance">): string {
  return modelFolder(provenance?.model ?? "given");
}
