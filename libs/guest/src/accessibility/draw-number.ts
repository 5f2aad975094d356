import type { Bitmap } from "./bitmap.ts";

/** Digits of 5 by 7 dots, a row to a word. Drawing them needs no font on the host. */
const digits = [
  ".###. #...# #...# #...# #...# #...# .###.",
  "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.",
  ".###. #...# ....# ...#. ..#.. .#... #####",
  ".###. #...# ....# ..##. ....# #...# .###.",
  "...#. ..##. .#.#. #..#. ##### ...#. ...#.",
  "##### #.... ####. ....# ....# #...# .###.",
  "..##. .#... #.... ####. #...# #...# .###.",
  "##### ....# ...#. ..#.. .#... .#... .#...",
  ".###. #...# #...# .###. #...# #...# .###.",
  ".###. #...# #...# .#### ....# ...#. .##..",
];
const dot = 2;
const margin = 1;
const digitWidth = 5 * dot + 2 * margin;
const height = 7 * dot + 2 * margin;

/** Draws white on black from a bottom-left corner, moved as far as it takes to stay in view. */
export function drawNumber(bitmap: Bitmap, number: number, left: number, bottom: number): void {
  const glyphs = [...String(number)].map((digit) => digits[Number(digit)] ?? "");
  const width = glyphs.length * digitWidth;
  const x = Math.min(left, bitmap.width - width);
  const y = Math.max(0, bottom - height);
  bitmap.fill({ x, y, width, height }, [0, 0, 0]);
  for (const [place, glyph] of glyphs.entries()) {
    for (const [row, dots] of glyph.split(" ").entries()) {
      for (const { index: column } of dots.matchAll(/#/g)) {
        const corner = { x: x + place * digitWidth + margin + column * dot, y: y + margin + row * dot };
        bitmap.fill({ ...corner, width: dot, height: dot }, [255, 255, 255]);
      }
    }
  }
}
