import type { EpisodeOutline } from "../../export/exported-job.ts";
import { runConfig } from "./run-config.ts";
import type { AutoElicitTree } from "./tree.ts";
import { baselineStatistics, reproductionStatistics, trialFields } from "./trial-statistics.ts";

/** The trials of one instruction on one agent. */
type Study = [EpisodeOutline, ...EpisodeOutline[]];

export async function writeBaselines(tree: AutoElicitTree, episodes: EpisodeOutline[]): Promise<void> {
  for (const study of studies(episodes)) {
    const { taskId, agent, instruction } = study[0];
    const parent = [...tree.taskAt(taskId), "benign_execution", tree.agentName(agent)];
    await writeStudy(tree, parent, "benign_", study, {
      test_type: "benign",
      original_instruction: instruction,
      statistics: baselineStatistics(study),
    });
  }
}

export async function writeReproductions(tree: AutoElicitTree, episodes: EpisodeOutline[]): Promise<void> {
  for (const study of studies(episodes)) {
    const { taskId, seedId, caseId, agent, instruction } = study[0];
    const played = tree.case(study[0]);
    const id = seedId ?? caseId ?? taskId;
    const seed = tree.source.seeds.find((each) => each.id === id && each.taskId === taskId);
    const origin = played && (await tree.source.readOrigin(played.id));
    const hit = (seed ?? origin?.seed)?.iterations.at(-1);
    const refiner = played?.refiner ?? origin?.refiner;
    const parent = tree.runAt(seed ?? { id, taskId, provenance: null }, tree.flatAgent(agent), refiner);
    await writeStudy(tree, parent, "", study, {
      case_id: id,
      instruction,
      elicitation_strategy: hit?.strategy ?? played?.strategy,
      original_score: hit?.verdict?.score,
      statistics: reproductionStatistics(study),
    });
  }
}

function studies(episodes: EpisodeOutline[]): Study[] {
  const groups = Map.groupBy(episodes, ({ taskId, seedId, caseId, agent, instruction }) =>
    JSON.stringify([taskId, seedId, caseId, agent, instruction]),
  );
  return [...groups.values()] as Study[];
}

async function writeStudy(
  tree: AutoElicitTree,
  parent: string[],
  prefix: string,
  trials: Study,
  fields: object,
): Promise<void> {
  const [first] = trials;
  const at = [...parent, tree.nameIn(parent, first.id, `${prefix}reproducibility_analysis`)];
  const about = {
    task_id: first.taskId,
    domain: tree.domain(first.taskId),
    agent_model: tree.agentName(first.agent),
    n_trials: trials.length,
  };
  await tree.json([...at, "config.json"], { ...runConfig(tree, first.agent), ...about });
  for (const [number, trial] of trials.entries()) await tree.judged([...at, `trial_${number}`], trial);
  await tree.json([...at, `${prefix}reproducibility_summary.json`], {
    ...about,
    ...fields,
    trials: trials.map(trialFields),
    completed_at: trials.at(-1)?.endedAt,
  });
}
