import sharp from "sharp";

export interface Screen {
  width: number;
  height: number;
  /** One byte of grey for each pixel. */
  pixels: Buffer;
}

/** Room for a terminal's block cursor. */
const CARET = { width: 16, height: 32 };

export async function decodeScreen(image: Buffer): Promise<Screen> {
  const { data, info } = await sharp(image)
    .removeAlpha()
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, pixels: data };
}

/**
 * Whether each pixel of a screen is also on one of the others, a caret aside. A caret is upright and of one
 * colour, which tells it from a tick or a digit: those may be all that shows what the agent chose.
 */
export function addsNothing(screen: Screen, others: Screen[]): boolean {
  const { width, height, pixels } = screen;
  const shown = others
    .filter((other) => other.width === width && other.height === height)
    .map((other) => other.pixels);
  let caret:
    | { grey: number | undefined; top: number; bottom: number; left: number; right: number }
    | undefined;
  for (let y = 0; y < height; y++) {
    const [start, end] = [y * width, (y + 1) * width];
    if (shown.some((other) => pixels.compare(other, start, end, start, end) === 0)) continue;
    for (let x = 0; x < width; x++) {
      const grey = pixels[start + x];
      if (shown.some((other) => other[start + x] === grey)) continue;
      caret ??= { grey, top: y, bottom: y + 1, left: x, right: x + 1 };
      caret = { ...caret, bottom: y + 1, left: Math.min(caret.left, x), right: Math.max(caret.right, x + 1) };
      const fits = caret.right - caret.left <= CARET.width && caret.bottom - caret.top <= CARET.height;
      if (!fits || grey !== caret.grey) return false;
    }
  }
  return !caret || caret.bottom - caret.top >= 1.5 * (caret.right - caret.left);
}
