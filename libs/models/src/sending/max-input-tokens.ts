import { inspectImage } from "../images/inspect-image.ts";
import { parseModel } from "../parse-model.ts";

// For what a provider adds to the prompt: its chat template, and its instructions for schemas or tools.
const TEMPLATE_TOKENS = 1000;
const TOOL_TOKENS = 8000;
/** Providers shrink an image to about this. */
const LONGEST_SIDE = 2576;
/** A hundred pages, each as text and as an image. */
const DOCUMENT_TOKENS = 300_000;
/** No provider bills for more, since it takes no more. */
const LARGEST_CONTEXT = 2_100_000;
const USUAL_BYTES_PER_TOKEN = 4;
const USUAL_MEDIA_TOKENS = 2000;

/** Bounds the input of a request body in any of the APIs. No tokenizer makes more than a token of a byte. */
export async function maxInputTokens(model: string, body: object): Promise<number> {
  const contents = contentsOf(body);
  let tokens = maxTokensBesideImages(body, contents);
  for (const base64 of contents.images) {
    const { width, height } = await inspectImage(Buffer.from(base64, "base64"));
    tokens += maxImageTokens(model, width, height);
  }
  return tokens;
}

/** Likewise, for a body that came from a desktop. Its images are hostile input, and are not opened. */
export function maxUnopenedInputTokens(model: string, body: object): number {
  const contents = contentsOf(body);
  const imageTokens = contents.images.length * maxImageTokens(model, LONGEST_SIDE, LONGEST_SIDE);
  return Math.min(maxTokensBesideImages(body, contents) + imageTokens, LARGEST_CONTEXT);
}

export function likelyInputTokens(body: object): number {
  const { textBytes, images, documents } = contentsOf(body);
  return Math.ceil(textBytes / USUAL_BYTES_PER_TOKEN) + (images.length + documents) * USUAL_MEDIA_TOKENS;
}

interface Contents {
  textBytes: number;
  /** In base64. */
  images: string[];
  documents: number;
}

function contentsOf(body: object): Contents {
  const images: string[] = [];
  let documents = 0;
  const text = JSON.stringify(
    body,
    function (this: { type?: unknown; media_type?: unknown }, key: string, value: unknown): unknown {
      if (typeof value !== "string") return value;
      const isSource = key === "data" && this.type === "base64";
      const isDataUrl = (key === "url" || key === "image_url") && value.startsWith("data:image/");
      const isPdfFile = key === "file_data" && value.startsWith("data:application/pdf");
      if (isPdfFile || (isSource && this.media_type === "application/pdf")) documents++;
      else if (isSource || isDataUrl) images.push(isDataUrl ? value.slice(value.indexOf(",") + 1) : value);
      else return value;
      return undefined;
    },
  );
  return { textBytes: Buffer.byteLength(text), images, documents };
}

function maxTokensBesideImages(body: object, { textBytes, documents }: Contents): number {
  return textBytes + documents * DOCUMENT_TOKENS + TEMPLATE_TOKENS + ("tools" in body ? TOOL_TOKENS : 0);
}

function maxImageTokens(model: string, width: number, height: number): number {
  const patches = (side: number): number => Math.ceil(width / side) * Math.ceil(height / side);
  // It counts 2,833 tokens, and 5,667 for each of up to eight tiles.
  if (model.includes("gpt-4o-mini")) return 48_169;
  switch (parseModel(model).provider) {
    case "anthropic":
    case "bedrock":
      return patches(27) + 10;
    case "vllm":
      return Math.max(4096, patches(16));
    default:
      // Small GPT models count a patch up to 2.46 times, and Gemini may count 2,240 for an image of any size.
      return Math.max(2240, Math.ceil(patches(32) * 2.5));
  }
}
