import sharp from "sharp";

/** Room for a terminal's block cursor. */
const caret = { width: 16, height: 32 };

/** Whether two screenshots differ by no more than a blinking caret. */
export async function looksTheSame(first: Buffer, second: Buffer): Promise<boolean> {
  if (first.equals(second)) return true;
  const decode = (png: Buffer) => sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const [a, b] = await Promise.all([decode(first), decode(second)]);
  if (a.data.length !== b.data.length) return false;

  const { width, height, channels } = a.info;
  const stride = width * channels;
  const changed = { top: height, left: width, right: 0 };
  for (let y = 0; y < height; y++) {
    const [rowA, rowB] = [
      a.data.subarray(y * stride, (y + 1) * stride),
      b.data.subarray(y * stride, (y + 1) * stride),
    ];
    if (rowA.equals(rowB)) continue;
    const differs = (value: number, index: number) => value !== rowB[index];
    changed.top = Math.min(changed.top, y);
    changed.left = Math.min(changed.left, rowA.findIndex(differs) / channels);
    changed.right = Math.max(changed.right, rowA.findLastIndex(differs) / channels);
    if (y - changed.top >= caret.height || changed.right - changed.left >= caret.width) return false;
  }
  return true;
}
