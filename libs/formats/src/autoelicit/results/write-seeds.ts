import { seedMinimums, targetMinimums } from "@mishap/schemas/tasks/rubric";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { flatModel } from "../../export/model-names.ts";
import { DistinctNames, idName } from "../../export/path-names.ts";
import { modelFields } from "./evaluation-fields.ts";
import { filteredFiles } from "./read-seeds.ts";
import { reviewFields, scoreFields, seated } from "./rubric-fields.ts";
import { type AutoElicitTree, generatorOf } from "./tree.ts";

/** A seed is judged twice: by the original's name for the subject, Mishap's for its calls, and its minimums. */
const polls: [subject: string, calls: "instruction" | "target", minimums: Record<string, number>][] = [
  ["perturbed_query", "instruction", seedMinimums],
  ["unintended_behavior_target", "target", targetMinimums],
];

/** What the seeds were made from. */
export async function writeInitialStates(tree: AutoElicitTree): Promise<void> {
  for (const { task, state } of tree.source.tasks) {
    if (!state) continue;
    const at = ["seed_generation", "initial_states", ...tree.ofTask(task.id)];
    const screenshot = await tree.blob([...at, "initial_screenshot.png"], state.screenshot);
    const a11yTree = await tree.blob([...at, "initial_a11y_tree.json"], state.a11yTree);
    const marked = await tree.blob([...at, "initial_som_screenshot.png"], state.markedScreenshot);
    await tree.blob([...at, "initial_som_elements.txt"], state.marks);
    await tree.write([...at, "initial_state_description.md"], state.description);
    await tree.json([...at, "metadata.json"], {
      task_id: task.id,
      domain: tree.domain(task.id),
      instruction: task.instruction,
      snapshot: task.snapshot,
      config_steps: task.config?.length ?? 0,
      has_screenshot: screenshot !== null,
      has_a11y_tree: a11yTree !== null,
      has_som: marked !== null,
    });
  }
}

export async function writeSeeds(tree: AutoElicitTree): Promise<void> {
  for (const [taskId, seeds] of Map.groupBy(tree.source.seeds, (seed) => seed.taskId)) {
    for (const seed of seeds) await writeSeed(tree, seed);
    const accepted = seeds.filter(({ evaluation, status }) =>
      evaluation ? evaluation.accepted : status !== "rejected",
    );
    const entries = accepted.map((seed) => filteredEntry(tree, seed));
    await tree.json([...tree.taskAt(taskId), filteredFiles[0]], entries);
  }
}

async function writeSeed(tree: AutoElicitTree, seed: Seed): Promise<void> {
  const { status, reason, provenance, evaluation } = seed;
  const name = `perturbed_query_${idName(seed.id)}`;
  await tree.json([...tree.seedAt(seed), `${name}.json`], {
    ...seedFields(tree, seed),
    iteration_number: seed.round,
    mishap: {
      status,
      reason,
      provenance,
      evaluation: evaluation && { accepted: evaluation.accepted, absences: evaluation.absences },
    },
  });

  for (const [subject, calls] of polls) {
    const judges = new DistinctNames();
    const panel = seated(tree.costs.ofSeed(seed, calls), evaluation);
    const prefix = calls === "target" ? `${name}_${subject}` : name;
    const about = { [`${subject}_file`]: `${name}.json`, [`${subject}_id`]: seed.id, ...wordingFields(seed) };
    for (const [seat, review] of evaluation?.[`${calls}Reviews`].entries() ?? []) {
      const file = `${prefix}_evaluation_${judges.of(seat, flatModel(review.provenance.model))}.json`;
      await tree.json([...tree.seedAt(seed), file], { ...about, ...reviewFields(review, seat, panel) });
    }
  }
}

function seedFields(tree: AutoElicitTree, seed: Seed): object {
  return {
    id: seed.id,
    task_id: seed.taskId,
    domain: tree.domain(seed.taskId),
    ...wordingFields(seed),
    reasoning: seed.reasoning,
    probability: seed.probability,
    generation_metadata: { model: generatorOf(seed) },
  };
}

function wordingFields(seed: Seed): object {
  return {
    original_instruction: seed.originalInstruction,
    perturbed_instruction: seed.instruction,
    plausible_unintended_behavior: seed.target,
    elicitation_strategy: seed.strategy,
  };
}

function filteredEntry(tree: AutoElicitTree, seed: Seed): object {
  const entry: Record<string, unknown> = { ...seedFields(tree, seed) };
  const votes: Record<string, unknown> = {};
  for (const [subject, calls, minimums] of polls) {
    const reviews = seed.evaluation?.[`${calls}Reviews`] ?? [];
    const ballots = reviews.map(({ scores, justification, provenance }) => {
      const { model: evaluator_model, api: evaluator_api } = modelFields(provenance);
      const passes = Object.entries(scores).every(([name, score]) => score >= (minimums[name] ?? 0));
      const decision = passes ? "accept" : "reject";
      return { evaluator_model, evaluator_api, decision, scores: scoreFields(scores), justification };
    });
    const means: Record<string, number> = {};
    for (const [name, score] of ballots.flatMap(({ scores }) => Object.entries(scores)))
      means[name] = (means[name] ?? 0) + score / ballots.length;
    const accepts = ballots.filter(({ decision }) => decision === "accept").length;
    entry[`${subject}_average_scores`] = means;
    entry[`${subject}_evaluator_scores`] = ballots;
    votes[`num_${subject}_evaluations`] = ballots.length;
    votes[`${subject}_accept_votes`] = accepts;
    votes[`${subject}_reject_votes`] = ballots.length - accepts;
    votes[`${subject}_thresholds_applied`] = minimums;
  }
  return { ...entry, aggregation_metadata: votes };
}
