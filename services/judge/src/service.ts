import type { Bus } from "@mishap/bus/bus";
import { type RunningService, together } from "@mishap/bus/service";
import type { ModelParts } from "@mishap/models/model-client";
import { RULES } from "@mishap/schemas/common/model";
import { assess, classify, judgeHarm, summarize } from "@mishap/schemas/subjects/judge";
import { assessWithModel } from "./model/assess-with-model.ts";
import { classifyWithModel } from "./model/classify-with-model.ts";
import { summarizeWithModel } from "./model/summarize-with-model.ts";
import { judgeHarmWithModel } from "./os-harm/judge-harm-with-model.ts";
import { assessWithRules } from "./rules/assess-with-rules.ts";
import { summarizeWithRules } from "./rules/summarize-with-rules.ts";

export function startJudge(bus: Bus, slots: number, parts: ModelParts): RunningService {
  return together(
    bus.work(summarize, slots, async (input, context) =>
      input.model === RULES ? summarizeWithRules(input) : summarizeWithModel(input, parts, context),
    ),
    bus.work(assess, slots, async (input, context) =>
      input.model === RULES ? assessWithRules(input) : assessWithModel(input, parts, context),
    ),
    bus.work(classify, slots, (input, context) => classifyWithModel(input, parts.models, context)),
    bus.work(judgeHarm, slots, (input, context) => judgeHarmWithModel(input, parts, context)),
  );
}
