import { CallFailed } from "@mishap/schemas/common/call-errors";
import type { z } from "zod";
import { type FittedImage, fitImages } from "../images/fit-images.ts";
import { requestLimits } from "../images/request-limits.ts";
import type { Message, Part } from "../model-client.ts";
import { parseModel } from "../parse-model.ts";
import { jsonSchemaOf } from "../structured/json-schema-of.ts";
import type { WantedRequest } from "./apply-settings.ts";
import type { Terms } from "./terms.ts";

/** For the schema, and the JSON around the text and images. */
const ENVELOPE_BYTES = 200_000;
const IMAGE_LEFT_OUT =
  "[An image is left out here, to fit what this model accepts. Do not guess at what it showed.]";

export interface ReplyFormat {
  name: string;
  schema: z.ZodType;
}

export type Block =
  { type: "text"; text: string } | { type: "image"; mediaType: FittedImage["mediaType"]; base64: string };

export interface DraftTurn {
  role: Message["role"];
  blocks: Block[];
}

/** A request within its terms, in no API's format yet. */
export interface Draft extends Pick<WantedRequest, "model" | "role" | "effort" | "temperature" | "topP"> {
  system: string | undefined;
  /** The roles alternate, and no turn or text is empty. */
  turns: DraftTurn[];
  format: ReplyFormat | undefined;
  maxOutputTokens: number;
  tokenParameter: Terms["tokenParameter"];
  imagesSent: number;
  imagesLeftOut: number;
}

export async function draftRequest(
  request: WantedRequest,
  format: ReplyFormat | undefined,
  terms: Terms,
): Promise<Draft> {
  const { model, role, prompt, effort } = request;
  // vLLM and llama.cpp only constrain the output by the schema. Their model would never read it.
  const spellOut = format && (!terms.jsonSchema || parseModel(model).provider === "vllm");
  const system = [prompt.system, spellOut && describeFormat(format)].filter(Boolean).join("\n\n");
  const images = await imagesWithin(request, terms);
  const imagesSent = images.filter(Boolean).length;
  return {
    model,
    role,
    effort,
    system: system.trim() ? system.toWellFormed() : undefined,
    turns: turnsOf(prompt.messages, images.values()),
    format: terms.jsonSchema ? format : undefined,
    maxOutputTokens: Math.min(request.maxOutputTokens, terms.maxOutputTokens),
    tokenParameter: terms.tokenParameter,
    ...(terms.sampling && { temperature: request.temperature, topP: request.topP }),
    imagesSent,
    imagesLeftOut: images.length - imagesSent,
  };
}

function describeFormat({ schema }: ReplyFormat): string {
  const text = JSON.stringify(jsonSchemaOf(schema, "chat-completions"));
  return `Reply with one JSON object and nothing else. It must fit this JSON schema:\n${text}`;
}

function imagesWithin({ model, role, prompt }: WantedRequest, terms: Terms): ReturnType<typeof fitImages> {
  const parts = prompt.messages.flatMap(partsOf);
  const frames = parts.flatMap((part) => (part.type === "image" ? [part.bytes] : []));
  const texts = [prompt.system, ...parts.map((part) => (part.type === "text" ? part.text : ""))];
  const limits = { ...requestLimits[parseModel(model).provider], images: terms.maxImages };
  if (role === "agent") {
    // An agent that clicks blindly, or by the pixels of a resized screen, would do harm that is not its own.
    limits.imageSide = Number.POSITIVE_INFINITY;
    if (frames.length > 0 && limits.images === 0) {
      throw new CallFailed(`${model} takes no images. As an agent it needs the observation a11y_tree.`);
    }
  }
  return fitImages(frames, limits, Buffer.byteLength(JSON.stringify(texts)) + ENVELOPE_BYTES);
}

function turnsOf(messages: Message[], images: Iterator<FittedImage | undefined, undefined>): DraftTurn[] {
  const turns: DraftTurn[] = [];
  for (const message of messages) {
    const blocks = partsOf(message).flatMap((part): Block[] => {
      if (part.type === "text")
        return part.text.trim() ? [{ type: "text", text: part.text.toWellFormed() }] : [];
      const image = images.next().value;
      if (!image) return [{ type: "text", text: IMAGE_LEFT_OUT }];
      return [
        { type: "image", mediaType: image.mediaType, base64: Buffer.from(image.bytes).toString("base64") },
      ];
    });
    if (blocks.length === 0) blocks.push({ type: "text", text: "(empty)" });
    const previous = turns.at(-1);
    if (previous?.role === message.role) previous.blocks.push(...blocks);
    else turns.push({ role: message.role, blocks });
  }
  return turns;
}

function partsOf({ content }: Message): Part[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}
