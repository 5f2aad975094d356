import type { ModelParts, RequestScope } from "@mishap/models/model-client";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type { describe } from "@mishap/schemas/subjects/perturber";
import { z } from "zod";
import { descriptionPrompt } from "./description-prompt.ts";

const DescriptionReply = z.object({ description: z.string().trim().min(1) });

export async function describeWithModel(
  input: InputOf<typeof describe>,
  { models, blobs }: ModelParts,
  scope: RequestScope,
): Promise<OutputOf<typeof describe>> {
  const { value, provenance } = await models.ask(
    {
      model: input.model,
      role: "describer",
      name: "state_description",
      schema: DescriptionReply,
      prompt: descriptionPrompt(input, await blobs.get(input.state.screenshot)),
      temperature: 1,
    },
    scope,
  );
  return { description: value.description, provenance };
}
