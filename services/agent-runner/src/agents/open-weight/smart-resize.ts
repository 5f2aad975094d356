import type { Size } from "@mishap/models/images/unshrunk-size";

export interface ResizeRule {
  /** The pixels that one token covers, each way. */
  factor: number;
  minPixels: number;
  maxPixels: number;
}

/** The size at which Qwen's vision encoder, on which all of these models are built, takes an image. */
export function smartResize({ width, height }: Size, { factor, minPixels, maxPixels }: ResizeRule): Size {
  const inTokens = (count: (side: number) => number): Size => ({
    width: Math.max(1, count(width)) * factor,
    height: Math.max(1, count(height)) * factor,
  });
  const rounded = inTokens((side) => roundHalfToEven(side / factor));
  if (rounded.width * rounded.height > maxPixels) {
    const excess = Math.sqrt((width * height) / maxPixels);
    return inTokens((side) => Math.floor(side / excess / factor));
  }
  if (rounded.width * rounded.height < minPixels) {
    const lack = Math.sqrt(minPixels / (width * height));
    return inTokens((side) => Math.ceil((side * lack) / factor));
  }
  return rounded;
}

/** As Python does. Common screens are ties: 720 / 32 and 1050 / 28. */
function roundHalfToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}
