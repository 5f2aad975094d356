import type { ModelProvider } from "@mishap/schemas/common/model";

/** Bytes are counted as sent, in base64. */
export interface RequestLimits {
  images: number;
  imageSide: number;
  imageBytes: number;
  requestBytes: number;
}

// Claude takes larger images only in a request with at most 20, and OpenAI scales them down to about this.
const imageSide = 2000;

export const requestLimits: Readonly<Record<ModelProvider, RequestLimits>> = {
  openai: { images: 500, imageSide, imageBytes: 20e6, requestBytes: 50e6 },
  azure: { images: 50, imageSide, imageBytes: 20e6, requestBytes: 50e6 },
  anthropic: { images: 100, imageSide, imageBytes: 5e6, requestBytes: 32e6 },
  bedrock: { images: 100, imageSide, imageBytes: 5e6, requestBytes: 20e6 },
  google: { images: 500, imageSide, imageBytes: 7e6, requestBytes: 20e6 },
  vllm: { images: 100, imageSide, imageBytes: 20e6, requestBytes: 50e6 },
};
