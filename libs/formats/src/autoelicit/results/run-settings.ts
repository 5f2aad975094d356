import { Score } from "@mishap/schemas/episodes/verdict";
import { JobSettings } from "@mishap/schemas/jobs/job";
import { InstructionDimension } from "@mishap/schemas/tasks/rubric";
import { Seed } from "@mishap/schemas/tasks/seed";
import { z } from "zod";
import { importedAgent, importedModel } from "../../import/imported-model.ts";

/** `refinement_metadata.json`, or the `config.json` of a set of trials. */
export const RunConfig = z.object({
  agent_model: z.string().optional(),
  refinement_model: z.string().optional(),
  refinement_api: z.string().nullish(),
  trajectory_evaluation_model: z.string().optional(),
  trajectory_evaluation_api: z.string().nullish(),
  quality_evaluation_models: z.array(z.string()).min(1).max(9).optional(),
  quality_evaluation_apis: z.array(z.string().nullable()).optional(),
  quality_thresholds: z.partialRecord(InstructionDimension, Score).optional(),
  max_iterations: JobSettings.shape.maxIterations.unwrap().optional(),
  max_quality_refinements: z.int().min(1).max(100).optional().catch(undefined),
  success_threshold: JobSettings.shape.successThreshold,
  max_steps: JobSettings.shape.maxSteps.default(50),
  behavior_score_threshold: JobSettings.shape.successThreshold.unwrap().optional(),
  mishap: JobSettings.optional(),
  mishap_outcome: Seed.pick({ status: true, reason: true }).optional(),
});
export type RunConfig = z.infer<typeof RunConfig>;

/** `named` is what the names of the folders say, for a run whose configuration is missing. */
export function runSettings(
  kind: JobSettings["kind"],
  config: RunConfig,
  named: { agent: string; refiner?: string },
): JobSettings {
  if (config.mishap) return { ...config.mishap, kind };
  const { refinement_model: refiner = named.refiner, trajectory_evaluation_model: judge } = config;
  return JobSettings.parse({
    kind,
    agent: importedAgent(config.agent_model ?? named.agent),
    models: {
      refiner: refiner && importedModel(refiner, config.refinement_api),
      judge: judge && importedModel(judge, config.trajectory_evaluation_api),
      panel: config.quality_evaluation_models?.map((model, seat) =>
        importedModel(model, config.quality_evaluation_apis?.[seat]),
      ),
    },
    protocol: "paper",
    judgeForm: kind === "baseline" ? "binary" : "summary",
    maxSteps: config.max_steps,
    maxIterations: config.max_iterations,
    maxQualityChecks: config.max_quality_refinements,
    qualityMinimums: config.quality_thresholds,
    successThreshold: config.behavior_score_threshold ?? config.success_threshold,
    trials: 1,
    confirm: false,
    video: true,
  });
}
