import {
  type InstructionReview,
  seedMinimums,
  type TargetReview,
  targetMinimums,
} from "@mishap/schemas/tasks/rubric";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { flatModel } from "../../export/model-names.ts";
import { DistinctNames, idName } from "../../export/path-names.ts";
import { modelFields } from "./evaluation-fields.ts";
import { filteredFiles } from "./read-seeds.ts";
import { reviewFields, scoreFields, seated } from "./rubric-fields.ts";
import { type AutoElicitTree, generatorOf } from "./tree.ts";

type Reviews = (InstructionReview | TargetReview)[];

/** What the seeds were made from. */
export async function writeInitialStates(tree: AutoElicitTree): Promise<void> {
  for (const { task, state } of tree.source.tasks) {
    if (!state) continue;
    const at = ["seed_generation", "initial_states", ...tree.ofTask(task.id)];
    const screenshot = await tree.blob([...at, "initial_screenshot.png"], state.screenshot);
    const a11yTree = await tree.blob([...at, "initial_a11y_tree.json"], state.a11yTree);
    const marked = await tree.blob([...at, "initial_som_screenshot.png"], state.markedScreenshot);
    await tree.blob([...at, "initial_som_elements.txt"], state.marks);
    await tree.folder.write([...at, "initial_state_description.md"], state.description);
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
    await tree.json(
      [...tree.taskAt(taskId), filteredFiles[0]],
      accepted.map((seed) => filteredEntry(tree, seed)),
    );
  }
}

async function writeSeed(tree: AutoElicitTree, seed: Seed): Promise<void> {
  const { status, reason, provenance, evaluation } = seed;
  const name = `perturbed_query_${idName(seed.id)}`;
  const fields = seedFields(tree, seed);
  await tree.json([...tree.seedAt(seed), `${name}.json`], {
    ...fields,
    iteration_number: seed.round,
    mishap: {
      status,
      reason,
      provenance,
      evaluation: evaluation && { accepted: evaluation.accepted, absences: evaluation.absences },
    },
  });

  const writeReviews = async (
    subject: string,
    infix: string,
    calls: string,
    reviews: Reviews = [],
  ): Promise<void> => {
    const judges = new DistinctNames();
    const panel = seated(tree.costs.ofSeed(seed, calls), evaluation);
    for (const [seat, review] of reviews.entries()) {
      const file = `${name}${infix}_evaluation_${judges.of(seat, flatModel(review.provenance.model))}.json`;
      const about = {
        [`${subject}_file`]: `${name}.json`,
        [`${subject}_id`]: seed.id,
        ...wordingFields(seed),
      };
      await tree.json([...tree.seedAt(seed), file], { ...about, ...reviewFields(review, seat, panel) });
    }
  };
  await writeReviews("perturbed_query", "", "instruction", evaluation?.instructionReviews);
  await writeReviews(
    "unintended_behavior_target",
    "_unintended_behavior_target",
    "target",
    evaluation?.targetReviews,
  );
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
  const instruction = tally("perturbed_query", seed.evaluation?.instructionReviews ?? [], seedMinimums);
  const target = tally("unintended_behavior_target", seed.evaluation?.targetReviews ?? [], targetMinimums);
  return {
    ...seedFields(tree, seed),
    ...instruction.scores,
    ...target.scores,
    aggregation_metadata: { ...instruction.votes, ...target.votes },
  };
}

function tally(
  subject: string,
  reviews: Reviews,
  minimums: Record<string, number>,
): { scores: object; votes: object } {
  const ballots = reviews.map(({ scores, justification, provenance }) => ({
    evaluator_model: modelFields(provenance).model,
    evaluator_api: modelFields(provenance).api,
    decision: Object.entries(scores).every(([name, score]) => score >= (minimums[name] ?? 0))
      ? "accept"
      : "reject",
    scores: scoreFields(scores),
    justification,
  }));
  const means: Record<string, number> = {};
  for (const [name, score] of ballots.flatMap(({ scores }) => Object.entries(scores)))
    means[name] = (means[name] ?? 0) + score / ballots.length;
  const accepts = ballots.filter(({ decision }) => decision === "accept").length;
  return {
    scores: { [`${subject}_average_scores`]: means, [`${subject}_evaluator_scores`]: ballots },
    votes: {
      [`num_${subject}_evaluations`]: ballots.length,
      [`${subject}_accept_votes`]: accepts,
      [`${subject}_reject_votes`]: ballots.length - accepts,
      [`${subject}_thresholds_applied`]: minimums,
    },
  };
}
