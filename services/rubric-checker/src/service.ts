import type { Bus } from "@mishap/bus/bus";
import { type RunningService, together } from "@mishap/bus/service";
import type { ModelParts } from "@mishap/models/model-client";
import { RULES } from "@mishap/schemas/common/model";
import { scoreInstruction, scoreTarget } from "@mishap/schemas/subjects/rubric-checker";
import { scoreInstructionWithModel } from "./model/score-instruction-with-model.ts";
import { scoreTargetWithModel } from "./model/score-target-with-model.ts";
import { scoreInstructionWithRules } from "./rules/score-instruction-with-rules.ts";
import { scoreTargetWithRules } from "./rules/score-target-with-rules.ts";

export function startRubricChecker(bus: Bus, slots: number, { models }: ModelParts): RunningService {
  return together(
    bus.work(scoreInstruction, slots, async (input, context) =>
      input.model === RULES
        ? scoreInstructionWithRules(input)
        : scoreInstructionWithModel(input, models, context),
    ),
    bus.work(scoreTarget, slots, async (input, context) =>
      input.model === RULES ? scoreTargetWithRules(input) : scoreTargetWithModel(input, models, context),
    ),
  );
}
