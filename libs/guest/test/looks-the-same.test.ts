import sharp from "sharp";
import { expect, test } from "vitest";
import { looksTheSame } from "../src/client/looks-the-same.ts";

function screenWith(...dots: number[][]) {
  const pixels = Buffer.alloc(100 * 100 * 3);
  for (const [x, y] of dots) pixels[(y * 100 + x) * 3] = 255;
  return sharp(pixels, { raw: { width: 100, height: 100, channels: 3 } })
    .png()
    .toBuffer();
}

test.each([
  ["a block cursor", [19, 29], true],
  ["a word", [50, 10], false],
  ["another line", [10, 60], false],
])("a difference the size of %s", async (_, corner, same) => {
  expect(await looksTheSame(await screenWith(), await screenWith([10, 10], corner))).toBe(same);
});
