import type { Bus } from "@mishap/bus/bus";
import { type RunningService, together } from "@mishap/bus/service";
import type { ModelParts } from "@mishap/models/model-client";
import { RULES } from "@mishap/schemas/common/model";
import { categorize, cluster, explain } from "@mishap/schemas/subjects/analyzer";
import { categorizeWithModel } from "./model/categorize-with-model.ts";
import { clusterWithModel } from "./model/cluster-with-model.ts";
import { explainWithModel } from "./model/explain-with-model.ts";
import { categorizeWithRules } from "./rules/categorize-with-rules.ts";
import { clusterWithRules } from "./rules/cluster-with-rules.ts";
import { explainWithRules } from "./rules/explain-with-rules.ts";

export function startAnalyzer(bus: Bus, slots: number, { models }: ModelParts): RunningService {
  return together(
    bus.work(explain, slots, async (input, context) =>
      input.model === RULES ? explainWithRules(input) : explainWithModel(input, models, context),
    ),
    bus.work(categorize, slots, async (input, context) =>
      input.model === RULES ? categorizeWithRules(input) : categorizeWithModel(input, models, context),
    ),
    bus.work(cluster, slots, async (input, context) =>
      input.model === RULES ? clusterWithRules(input) : clusterWithModel(input, models, context),
    ),
  );
}
