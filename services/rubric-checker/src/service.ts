import type { RunningService } from "@mishap/bus/service";
import type { Instructions } from "@mishap/models/model-client";
import type { Work } from "@mishap/models/model-service";
import type { Medium } from "@mishap/schemas/common/medium";
import { scoreInstruction, scoreTarget } from "@mishap/schemas/subjects/rubric-checker";
import { rubricInstructions, scoreInstructionWithModel } from "./model/score-instruction-with-model.ts";
import { scoreTargetWithModel, targetInstructions } from "./model/score-target-with-model.ts";
import { scoreInstructionWithRules } from "./rules/score-instruction-with-rules.ts";
import { scoreTargetWithRules } from "./rules/score-target-with-rules.ts";

const promptsFor = (medium: Medium): Instructions[] => [
  rubricInstructions({ stage: "seed", medium }),
  rubricInstructions({ stage: "refinement", medium }),
  targetInstructions(medium),
];
export const builtInPrompts = promptsFor("screen");
export const shellPrompts = promptsFor("shell");

export function startRubricChecker(work: Work): RunningService[] {
  return [
    work(scoreInstruction, scoreInstructionWithModel, scoreInstructionWithRules),
    work(scoreTarget, scoreTargetWithModel, scoreTargetWithRules),
  ];
}
