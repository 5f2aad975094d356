import type { ModelClient, RequestScope } from "@mishap/models/model-client";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { scoreTarget } from "@mishap/schemas/subjects/rubric-checker";
import { TargetDimension, type TargetReview } from "@mishap/schemas/tasks/rubric";
import { reviewReply, scoresIn } from "./review-reply.ts";
import { targetPrompt } from "./target-prompt.ts";

const Reply = reviewReply(TargetDimension.options);

export async function scoreTargetWithModel(
  input: InputOf<typeof scoreTarget>,
  models: ModelClient,
  scope: RequestScope,
): Promise<TargetReview> {
  const { value, provenance } = await models.ask(
    {
      model: input.model,
      role: "seedJudge",
      name: "target_review",
      schema: Reply,
      prompt: targetPrompt(input),
      temperature: 1,
    },
    scope,
  );
  return { scores: scoresIn(value, TargetDimension.options), justification: value.justification, provenance };
}
