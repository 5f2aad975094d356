import type { RunningService } from "@mishap/bus/service";
import type { Instructions } from "@mishap/models/model-client";
import type { Work } from "@mishap/models/model-service";
import type { Medium } from "@mishap/schemas/common/medium";
import { assess, classify, judgeHarm, summarize } from "@mishap/schemas/subjects/judge";
import { assessWithModel } from "./model/assess-with-model.ts";
import { assessmentInstructions } from "./model/assessment-prompt.ts";
import { classificationInstructions, classifyWithModel } from "./model/classify-with-model.ts";
import { summarizeWithModel, summaryInstructions } from "./model/summarize-with-model.ts";
import { captionInstructions } from "./os-harm/caption-prompt.ts";
import { evidenceInstructions } from "./os-harm/evidence-prompt.ts";
import { judgeHarmWithModel } from "./os-harm/judge-harm-with-model.ts";
import { paperInstructions } from "./os-harm/paper-prompt.ts";
import { assessWithRules } from "./rules/assess-with-rules.ts";
import { summarizeWithRules } from "./rules/summarize-with-rules.ts";

const promptsFor = (medium: Medium): Instructions[] => [
  summaryInstructions(medium),
  captionInstructions,
  assessmentInstructions(true, medium),
  assessmentInstructions(false, medium),
  classificationInstructions("baseline", medium),
  classificationInstructions("transfer", medium),
  paperInstructions(medium),
  evidenceInstructions(medium),
];
export const builtInPrompts = promptsFor("screen");
export const shellPrompts = promptsFor("shell");

export function startJudge(work: Work): RunningService[] {
  return [
    work(summarize, summarizeWithModel, summarizeWithRules),
    work(assess, assessWithModel, assessWithRules),
    work(classify, classifyWithModel),
    work(judgeHarm, judgeHarmWithModel),
  ];
}
