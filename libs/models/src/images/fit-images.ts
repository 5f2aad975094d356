import { CallFailed } from "@mishap/schemas/common/call-errors";
import sharp from "sharp";
import { dropOrder } from "./drop-order.ts";
import { inspectImage } from "./inspect-image.ts";
import type { RequestLimits } from "./request-limits.ts";

export interface FittedImage {
  mediaType: "image/png" | "image/jpeg";
  bytes: Uint8Array;
}

/**
 * Brings a request's frames within the limits, given the bytes of all else in it. A dropped frame leaves
 * `undefined` in its place. Frames that fit are untouched; compressing comes before dropping for size.
 */
export async function fitImages(
  frames: readonly Uint8Array[],
  limits: RequestLimits,
  otherBytes: number,
): Promise<(FittedImage | undefined)[]> {
  const room = limits.requestBytes - otherBytes;
  if (room < 0) throw tooLarge(limits);
  if (limits.images === 0) return frames.map(() => undefined);
  let images: (FittedImage | undefined)[] = await Promise.all(frames.map((frame) => fitImage(frame, limits)));
  const tooHeavy = (): boolean => images.reduce((sum, image) => sum + sentBytes(image), 0) > room;
  if (frames.length <= limits.images && !tooHeavy()) return images;

  const droppable = (await dropOrder(frames)).slice(0, -1);
  for (const index of droppable.splice(0, Math.max(0, frames.length - limits.images)))
    images[index] = undefined;
  if (tooHeavy()) images = await Promise.all(images.map((image) => image && compress(image, 85)));
  for (const index of droppable) if (tooHeavy()) images[index] = undefined;
  if (tooHeavy()) throw tooLarge(limits);
  return images;
}

async function fitImage(bytes: Uint8Array, limits: RequestLimits): Promise<FittedImage> {
  const { format, width, height } = await inspectImage(bytes);
  const side = Math.min(limits.imageSide, Math.max(width, height));
  let image: FittedImage =
    (format === "png" || format === "jpeg") && side === Math.max(width, height)
      ? { mediaType: `image/${format}`, bytes }
      : {
          mediaType: "image/png",
          bytes: await sharp(bytes).resize(side, side, { fit: "inside" }).png().toBuffer(),
        };
  for (const quality of [85, 60, 30]) {
    if (sentBytes(image) > limits.imageBytes) image = await compress(image, quality);
  }
  if (sentBytes(image) > limits.imageBytes) throw tooLarge(limits);
  return image;
}

async function compress(image: FittedImage, quality: number): Promise<FittedImage> {
  const bytes = await sharp(image.bytes).jpeg({ quality }).toBuffer();
  return bytes.length < image.bytes.length ? { mediaType: "image/jpeg", bytes } : image;
}

function sentBytes(image: FittedImage | undefined): number {
  return image ? 4 * Math.ceil(image.bytes.length / 3) : 0;
}

function tooLarge({ imageBytes, requestBytes }: RequestLimits): CallFailed {
  return new CallFailed(
    `The request cannot be made to fit the provider's ${requestBytes / 1e6} MB, with ${imageBytes / 1e6} MB an image`,
  );
}
