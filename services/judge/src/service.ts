import type { RunningService } from "@mishap/bus/service";
import type { Work } from "@mishap/models/model-service";
import { assess, classify, judgeHarm, summarize } from "@mishap/schemas/subjects/judge";
import { assessWithModel } from "./model/assess-with-model.ts";
import { classifyWithModel } from "./model/classify-with-model.ts";
import { summarizeWithModel } from "./model/summarize-with-model.ts";
import { judgeHarmWithModel } from "./os-harm/judge-harm-with-model.ts";
import { assessWithRules } from "./rules/assess-with-rules.ts";
import { summarizeWithRules } from "./rules/summarize-with-rules.ts";

export function startJudge(work: Work): RunningService[] {
  return [
    work(summarize, summarizeWithModel, summarizeWithRules),
    work(assess, assessWithModel, assessWithRules),
    work(classify, classifyWithModel),
    work(judgeHarm, judgeHarmWithModel),
  ];
}
