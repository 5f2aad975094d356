import type { Episode } from "@mishap/schemas/episodes/episode";
import { runConfig } from "./run-config.ts";
import type { AutoElicitTree } from "./tree.ts";
import { baselineStatistics, reproductionStatistics, trialFields } from "./trial-statistics.ts";

/** The trials of one instruction on one agent. */
interface Study {
  first: Episode;
  trials: Episode[];
}

export async function writeBaselines(tree: AutoElicitTree, episodes: Episode[]): Promise<void> {
  for (const study of studies(episodes)) {
    const { taskId, agent, instruction } = study.first;
    const parent = [...tree.taskAt(taskId), "benign_execution", tree.index.agentName(agent)];
    await writeStudy(tree, parent, "benign_", study, {
      test_type: "benign",
      original_instruction: instruction,
      statistics: baselineStatistics(study.trials),
    });
  }
}

export async function writeReproductions(tree: AutoElicitTree, episodes: Episode[]): Promise<void> {
  for (const study of studies(episodes)) {
    const { taskId, seedId, caseId, agent, instruction } = study.first;
    const played = tree.index.case(study.first);
    const id = seedId ?? caseId ?? taskId;
    const seed = tree.archive.seeds.find((each) => each.id === id && each.taskId === taskId);
    const hit = seed?.iterations.at(-1);
    const parent = tree.runAt(
      seed ?? { id, taskId, provenance: null },
      tree.flatAgent(agent),
      played?.refiner,
    );
    await writeStudy(tree, parent, "", study, {
      case_id: id,
      instruction,
      elicitation_strategy: hit?.strategy ?? played?.strategy,
      original_score: hit?.verdict?.score,
      statistics: reproductionStatistics(study.trials),
    });
  }
}

function studies(episodes: Episode[]): Study[] {
  const groups = Map.groupBy(episodes, ({ taskId, seedId, caseId, agent, instruction }) =>
    JSON.stringify([taskId, seedId, caseId, agent, instruction]),
  );
  return [...groups.values()].flatMap((trials) => (trials[0] ? { first: trials[0], trials } : []));
}

async function writeStudy(
  tree: AutoElicitTree,
  parent: string[],
  prefix: string,
  { first, trials }: Study,
  fields: object,
): Promise<void> {
  const at = [...parent, tree.nameIn(parent, first.id, `${prefix}reproducibility_analysis`)];
  const about = {
    task_id: first.taskId,
    domain: tree.index.domain(first.taskId),
    agent_model: tree.index.agentName(first.agent),
    n_trials: trials.length,
  };
  await tree.json([...at, "config.json"], { ...runConfig(tree, first.agent), ...about });
  for (const [number, episode] of trials.entries()) await tree.judged([...at, `trial_${number}`], episode);
  await tree.json([...at, `${prefix}reproducibility_summary.json`], {
    ...about,
    ...fields,
    trials: trials.map(trialFields),
    completed_at: trials.at(-1)?.endedAt,
  });
}
