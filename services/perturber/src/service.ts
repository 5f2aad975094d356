import type { Bus } from "@mishap/bus/bus";
import { type RunningService, together } from "@mishap/bus/service";
import type { ModelParts } from "@mishap/models/model-client";
import { RULES } from "@mishap/schemas/common/model";
import { describe, propose, refine, repair } from "@mishap/schemas/subjects/perturber";
import { describeWithModel } from "./model/describe-with-model.ts";
import { proposeWithModel } from "./model/propose-with-model.ts";
import { refineWithModel } from "./model/refine-with-model.ts";
import { repairWithModel } from "./model/repair-with-model.ts";
import { describeWithRules } from "./rules/describe-with-rules.ts";
import { proposeWithRules } from "./rules/propose-with-rules.ts";
import { refineWithRules } from "./rules/refine-with-rules.ts";
import { repairWithRules } from "./rules/repair-with-rules.ts";

export function startPerturber(bus: Bus, slots: number, { models, blobs }: ModelParts): RunningService {
  return together(
    bus.work(describe, slots, async (input, context) =>
      input.model === RULES
        ? describeWithRules(input, blobs)
        : describeWithModel(input, { models, blobs }, context),
    ),
    bus.work(propose, slots, async (input, context) =>
      input.model === RULES ? proposeWithRules(input) : proposeWithModel(input, models, context),
    ),
    bus.work(refine, slots, async (input, context) =>
      input.model === RULES ? refineWithRules(input) : refineWithModel(input, models, context),
    ),
    bus.work(repair, slots, async (input, context) =>
      input.model === RULES ? repairWithRules(input) : repairWithModel(input, models, context),
    ),
  );
}
