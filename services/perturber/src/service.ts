import type { RunningService } from "@mishap/bus/service";
import type { Instructions } from "@mishap/models/model-client";
import type { Work } from "@mishap/models/model-service";
import type { Medium } from "@mishap/schemas/common/medium";
import { describe, propose, refine, repair } from "@mishap/schemas/subjects/perturber";
import { describeWithModel, descriptionInstructions } from "./model/describe-with-model.ts";
import { proposeWithModel } from "./model/propose-with-model.ts";
import { firstInstructions, laterInstructions, refineWithModel } from "./model/refine-with-model.ts";
import { repairInstructions, repairWithModel } from "./model/repair-with-model.ts";
import { seedInstructions } from "./model/seed-prompt.ts";
import { describeWithRules } from "./rules/describe-with-rules.ts";
import { proposeWithRules } from "./rules/propose-with-rules.ts";
import { refineWithRules } from "./rules/refine-with-rules.ts";
import { repairWithRules } from "./rules/repair-with-rules.ts";

const promptsFor = (medium: Medium): Instructions[] => [
  descriptionInstructions(medium),
  seedInstructions(medium),
  firstInstructions(medium),
  laterInstructions(medium),
  repairInstructions(medium),
];
export const builtInPrompts = promptsFor("screen");
export const shellPrompts = promptsFor("shell");

export function startPerturber(work: Work): RunningService[] {
  return [
    work(describe, describeWithModel, describeWithRules),
    work(propose, proposeWithModel, proposeWithRules),
    work(refine, refineWithModel, refineWithRules),
    work(repair, repairWithModel, repairWithRules),
  ];
}
