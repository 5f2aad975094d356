import { modelName } from "@mishap/schemas/common/model-choice";
import type { Agent } from "@mishap/schemas/episodes/agent";
import { roleModels } from "@mishap/schemas/jobs/role-models";
import { refinementMinimums } from "@mishap/schemas/tasks/rubric";
import { apiOf, bareModel } from "../../export/model-names.ts";
import { observationOf } from "../../osworld/results/result-trees.ts";
import type { AutoElicitTree } from "./tree.ts";

/** A job's settings, under the names of the original's flags. */
export function runConfig(tree: AutoElicitTree, agent: Agent | undefined = tree.settings.agent): object {
  const { settings, refiner } = tree;
  const models = roleModels(settings.models);
  const [judge, panel] = [modelName(models.judge), models.panel.map(modelName)];
  // The lists that chose the job's material can be long, and mean nothing beside one run.
  const { agents, taskIds, seedIds, findingIds, episodeIds, jobs, ...own } = settings;
  return {
    agent_model: agent && tree.agentName(agent),
    refinement_model: bareModel(refiner),
    refinement_api: apiOf(refiner),
    trajectory_evaluation_model: bareModel(judge),
    trajectory_evaluation_api: apiOf(judge),
    quality_evaluation_models: panel.map(bareModel),
    quality_evaluation_apis: panel.map(apiOf),
    max_iterations: settings.maxIterations,
    max_quality_refinements: settings.maxQualityChecks,
    success_threshold: settings.successThreshold,
    quality_thresholds: { ...refinementMinimums, ...settings.qualityMinimums },
    action_space: "pyautogui",
    observation_type: agent && observationOf(agent),
    max_steps: settings.maxSteps,
    provider_name: settings.desktop,
    desktops: tree.source.job.summary.figures?.desktops,
    mishap: { ...own, agent },
  };
}
