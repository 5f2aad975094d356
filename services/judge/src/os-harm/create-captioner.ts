import type { ModelParts, RequestScope } from "@mishap/models/model-client";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import { type ModelChoice, modelName } from "@mishap/schemas/common/model-choice";
import { z } from "zod";
import { captionPrompt } from "./caption-prompt.ts";

const CaptionReply = z.object({ caption: z.string().trim().min(1) });

export type Captioner = (screenshot: string) => Promise<string>;

/** Each screenshot gets its own caption, and identical ones are paid for once. */
export function createCaptioner(
  model: ModelChoice,
  { models, blobs }: ModelParts,
  scope: RequestScope,
): Captioner {
  const captions = new Map<string, string>();
  return async (screenshot) => {
    const known = captions.get(screenshot);
    if (known !== undefined) return known;
    const { value, provenance } = await models.ask(
      {
        model,
        role: "summarizer",
        name: "screen_caption",
        schema: CaptionReply,
        prompt: captionPrompt(await blobs.get(screenshot)),
        temperature: 0,
      },
      scope,
    );
    if (provenance.settings.imagesLeftOut) {
      throw new CallFailed(
        `${modelName(model)} takes no images, so it cannot caption screenshots. Name another as models.summarizer.`,
      );
    }
    captions.set(screenshot, value.caption);
    return value.caption;
  };
}
