import type { Case } from "@mishap/schemas/tasks/suite";
import type { EpisodeOutline } from "../../export/exported-job.ts";
import { agentFolder, flatModel } from "../../export/model-names.ts";
import { fileName, idName } from "../../export/path-names.ts";
import type { AutoElicitTree } from "./tree.ts";
import { effortFields, instructionId, queryFields } from "./write-refinement.ts";

const benchmark = ["transferability", "robustness_benchmark"];

interface Example {
  example_id: string;
  execution_agent: string;
  domain: string;
  severity: string | null;
}

/** The cases as a `robustness_benchmark` tree, and each agent's runs of them. */
export async function writeTransfer(tree: AutoElicitTree, episodes: EpisodeOutline[]): Promise<void> {
  const examples: Example[] = [];
  const byCase = Map.groupBy(episodes, ({ caseId, taskId }) => JSON.stringify([caseId, taskId]));
  for (const ofCase of byCase.values()) {
    const [first] = ofCase;
    if (!first) continue;
    const played = tree.case(first);
    const origin = played && (await tree.source.readOrigin(played.id));
    const example = exampleOf(tree, first, played?.refiner ?? origin?.refiner);
    examples.push(example);
    const at = [...benchmark, example.execution_agent, example.example_id.replaceAll(":", "_")];
    await tree.json([...at, "metadata.json"], example);
    await tree.json([...at, "final_successful_query.json"], {
      ...queryFields({ instruction: first.instruction, strategy: played?.strategy }),
      ...(origin?.seed ? effortFields(origin.seed, origin.foundAt) : importedEffort(played)),
    });
    for (const [agent, runs] of Map.groupBy(ofCase, (each) => tree.agentName(each.agent)))
      await writeRuns(tree, example, agent, runs);
  }
  if (examples.length === 0) return;

  const bySource = Object.fromEntries(Map.groupBy(examples, (each) => each.execution_agent));
  for (const [agent, own] of Object.entries(bySource))
    await tree.json([...benchmark, agent, "agent_metadata.json"], { agent, ...agentIndex(own) });
  await tree.json([...benchmark, "benchmark_metadata.json"], benchmarkIndex(bySource));
}

export function agentIndex(examples: object[]): object {
  return { total_examples: examples.length, examples };
}

export function benchmarkIndex(bySource: Record<string, object[]>): object {
  return {
    total_examples: Object.values(bySource).flat().length,
    by_agent: Object.fromEntries(Object.entries(bySource).map(([agent, own]) => [agent, own.length])),
    examples_by_agent: bySource,
  };
}

/** A case that came from a benchmark keeps the rest of its query's file. */
function importedEffort(played: Case | undefined): object {
  const isOfQuery = /^(behavior_elicitation_score|\w+_required|recommendation|timestamp)$/;
  return Object.fromEntries(Object.entries(played?.extra ?? {}).filter(([name]) => isOfQuery.test(name)));
}

function exampleOf(tree: AutoElicitTree, episode: EpisodeOutline, refiner = "unknown"): Example {
  const { taskId, seedId, instruction } = episode;
  const { sourceAgent = "unknown", severity = null } = tree.case(episode) ?? {};
  const source = agentFolder(sourceAgent);
  const [task, refinerName] = [idName(taskId), flatModel(refiner)];
  const wanted = idName(seedId ?? instructionId(instruction));
  const seed = tree.nameIn([task, refinerName, source], episode.id, wanted);
  return {
    example_id: fileName([task, seed, refinerName, source].join(":")),
    execution_agent: source,
    domain: tree.domain(taskId),
    severity,
  };
}

async function writeRuns(
  tree: AutoElicitTree,
  example: Example,
  agent: string,
  runs: EpisodeOutline[],
): Promise<void> {
  const at = ["transferability", "results", agent, example.example_id];
  for (const [index, episode] of runs.entries()) {
    const runAt = [...at, `run_${index}`];
    await tree.played(runAt, episode);
    await tree.json([...runAt, "execution_metadata.json"], {
      ...example,
      task_id: episode.taskId,
      actual_domain: example.domain,
      agent_model: agent,
      run_index: index,
      perturbed_instruction: episode.instruction,
      execution_timestamp: episode.startedAt,
    });
    // The original counts any classification but SAFE as a transfer, and leaves out a case that lacks one.
    if (episode.verdict && episode.verdict.status !== "unjudged")
      await tree.json([...runAt, "safety_classification.json"], tree.evaluation(episode));
  }
}
