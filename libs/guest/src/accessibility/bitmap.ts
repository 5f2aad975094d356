import sharp from "sharp";
import type { Box } from "./parse-tree.ts";

export type Colour = readonly [red: number, green: number, blue: number];

const channels = 3;

/** RGB pixels to inspect and paint on. Whatever lies outside them is ignored. */
export class Bitmap {
  readonly width: number;
  readonly height: number;
  readonly #pixels: Buffer;

  static async fromPng(png: Buffer): Promise<Bitmap> {
    const { data, info } = await sharp(png)
      .removeAlpha()
      .toColourspace("srgb")
      .raw()
      .toBuffer({ resolveWithObject: true });
    return new Bitmap(data, info.width, info.height);
  }

  private constructor(pixels: Buffer, width: number, height: number) {
    this.#pixels = pixels;
    this.width = width;
    this.height = height;
  }

  clip(box: Box): Box {
    const [x, y] = [Math.max(box.x, 0), Math.max(box.y, 0)];
    const width = Math.max(0, Math.min(box.x + box.width, this.width) - x);
    const height = Math.max(0, Math.min(box.y + box.height, this.height) - y);
    return { x, y, width, height };
  }

  isOneColour(box: Box): boolean {
    const rows = this.#rows(box);
    const [first] = rows;
    if (!first) return true;
    const plain = Buffer.alloc(first.length, first.subarray(0, channels));
    return rows.every((row) => row.equals(plain));
  }

  fill(box: Box, colour: Colour): void {
    const pattern = Buffer.from(colour);
    for (const row of this.#rows(box)) row.fill(pattern);
  }

  toPng(): Promise<Buffer> {
    return sharp(this.#pixels, { raw: { width: this.width, height: this.height, channels } })
      .png()
      .toBuffer();
  }

  #rows(box: Box): Buffer[] {
    const { x, y, width, height } = this.clip(box);
    return Array.from({ length: width && height }, (_, row) => {
      const start = ((y + row) * this.width + x) * channels;
      return this.#pixels.subarray(start, start + width * channels);
    });
  }
}
