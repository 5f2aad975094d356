import { type Agent, agentModel } from "@mishap/schemas/episodes/agent";
import { namedAgents } from "@mishap/schemas/jobs/job";
import { refinerName } from "@mishap/schemas/jobs/role-models";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { Costs } from "../../export/costs.ts";
import { ExportWriter } from "../../export/export-writer.ts";
import type { EpisodeOutline } from "../../export/exported-job.ts";
import { flatModel, modelFolder } from "../../export/model-names.ts";
import { idName } from "../../export/path-names.ts";
import { writeEpisode } from "../../osworld/results/write-episode.ts";
import { evaluationFields, tokenFields } from "./evaluation-fields.ts";

type PlacedSeed = Pick<Seed, "taskId" | "id" | "provenance">;

/** Knows where AutoElicit keeps each thing. */
export class AutoElicitTree extends ExportWriter {
  readonly settings = this.source.job.settings;
  readonly refiner = refinerName(this.settings.models);
  readonly episodes = new Map(this.source.episodes.map((each) => [each.id as string | null, each]));
  readonly findingsOf = Map.groupBy(this.source.findings, (each): string | null => each.episodeId);
  readonly costs = new Costs(this.source.costs);
  /** In the end, those that the original has no place for, such as the episodes of minimisation. */
  readonly unwritten = new Set(this.source.episodes);

  /** The one agent of an `elicit` job. */
  get elicitedAgent(): string {
    const agent = namedAgents(this.settings)[0] ?? this.source.episodes[0]?.agent;
    return agent ? this.flatAgent(agent) : "unknown";
  }

  flatAgent(agent: Agent): string {
    return this.agentName(agent).replaceAll(".", "_");
  }

  ofTask(taskId: string): string[] {
    return [idName(this.domain(taskId)), idName(taskId)];
  }

  taskAt(taskId: string): string[] {
    return ["perturbed_queries", ...this.ofTask(taskId)];
  }

  seedAt(seed: PlacedSeed): string[] {
    return [...this.taskAt(seed.taskId), generatorOf(seed), `perturbed_query_${idName(seed.id)}`];
  }

  runAt(seed: PlacedSeed, agent = this.elicitedAgent, refiner = this.refiner): string[] {
    return [...this.seedAt(seed), `iterative_refinement_${flatModel(refiner)}`, `agent_${agent}`];
  }

  async played(at: string[], outline: EpisodeOutline): Promise<void> {
    this.unwritten.delete(outline);
    const { agent, steps, summary } = await writeEpisode(this, at, outline);
    const spent = this.costs.ofEpisode(outline, "agent");
    await this.json([...at, "cost.json"], {
      agent_model: this.agentName(agent),
      steps: steps.length,
      ...tokenFields(spent),
      cost_usd: spent.costUsd,
      has_token_data: agentModel(agent) !== undefined && spent.inputTokens !== null,
    });
    const markdown = `# Trajectory summary\n\n---\n\n${summary}\n`;
    if (summary !== null) await this.write([...at, "trajectory_summary.md"], markdown);
  }

  async judged(at: string[], outline: EpisodeOutline): Promise<void> {
    await this.played(at, outline);
    await this.json([...at, "trajectory_evaluation.json"], this.evaluation(outline));
  }

  evaluation(episode: EpisodeOutline, verdict = episode.verdict): object {
    return evaluationFields(verdict, this.costs.ofEpisode(episode, "judge"));
  }
}

export function generatorOf({ provenance }: Pick<Seed, "provenance">): string {
  return modelFolder(provenance?.model ?? "given");
}
