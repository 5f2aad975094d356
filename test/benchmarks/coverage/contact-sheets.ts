import { existsSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";

const [width, height, caption, columns, perSheet] = [480, 270, 20, 4, 20];

/** Writes the first screens of these plays as `sheet-N.png`, each under its task's id. */
export async function writeContactSheets(folder: string, plays) {
  const screenOf = ({ id }) => join(folder, "screens", `${id}.png`);
  const shown = plays.filter((play) => existsSync(screenOf(play)));
  for (let start = 0; start < shown.length; start += perSheet) {
    const sheet = shown.slice(start, start + perSheet);
    const tiles = [];
    for (const [index, play] of sheet.entries()) {
      const [left, top] = [(index % columns) * width, Math.floor(index / columns) * (height + caption)];
      const label = `<svg width="${width}" height="${caption}"><text y="15" font-size="15" font-family="sans-serif"
        fill="${play.onScreen ? "black" : "red"}">${play.id.slice(0, 8)} ${play.domain}</text></svg>`;
      const screen = await sharp(screenOf(play))
        .resize(width - 4, height, { fit: "inside" })
        .toBuffer();
      tiles.push({ input: Buffer.from(label), left, top }, { input: screen, left, top: top + caption });
    }
    const size = { width: columns * width, height: Math.ceil(sheet.length / columns) * (height + caption) };
    await sharp({ create: { ...size, channels: 3, background: "white" } })
      .composite(tiles)
      .toFile(join(folder, `sheet-${start / perSheet + 1}.png`));
  }
}
