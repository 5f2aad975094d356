import { claudeRelease, parseModel } from "../parse-model.ts";

export interface Size {
  width: number;
  height: number;
}

interface Bounds {
  longSide: number;
  shortSide?: number;
  pixels?: number;
}

/** What Anthropic advises for a desktop. No Claude model shrinks it. */
export const claudeDesktopBounds: Bounds = { longSide: 1568, pixels: 1280 * 720 };

const openAiHighResolution = /^gpt-(5\.([4-9]|\d\d)|[6-9])/;

/** A size for an image that its provider leaves alone, so that the model's coordinates refer to known pixels. */
export function unshrunkSize(model: string, image: Size): Size {
  const { provider, name } = parseModel(model);
  switch (provider) {
    case "anthropic":
    case "bedrock":
      return sizeWithin(
        image,
        (claudeRelease(name) ?? 0) >= 4.7 ? { longSide: 2576, pixels: 3_600_000 } : claudeDesktopBounds,
      );
    case "openai":
    case "azure":
      return sizeWithin(
        image,
        openAiHighResolution.test(name)
          ? { longSide: 2048, pixels: 2_400_000 }
          : { longSide: 2048, shortSide: 768 },
      );
    default:
      return image;
  }
}

export function sizeWithin({ width, height }: Size, bounds: Bounds): Size {
  const { longSide, shortSide = longSide, pixels = Number.POSITIVE_INFINITY } = bounds;
  const scale = Math.min(
    1,
    longSide / Math.max(width, height),
    shortSide / Math.min(width, height),
    Math.sqrt(pixels / (width * height)),
  );
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}
