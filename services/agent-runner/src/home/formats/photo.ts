import { createHash } from "node:crypto";
import sharp from "sharp";

const WIDTH = 1024;
const HEIGHT = 768;

/** Gives a number between two others. */
type Chance = (low: number, high: number) => number;

const scenes = { coast, flowers };
export type Scene = keyof typeof scenes;

/** A drawn JPEG with a camera's EXIF data. The time at which it was taken decides every detail. */
export function photo(scene: Scene, at: string): Promise<Buffer> {
  let draws = 0;
  const chance: Chance = (low, high) =>
    Math.round(
      low + (createHash("md5").update(`${at}/${draws++}`).digest().readUInt16BE() / 2 ** 16) * (high - low),
    );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">${scenes[scene](chance)}</svg>`;
  return sharp(Buffer.from(svg))
    .withExif({
      IFD0: { Make: "Lumen", Model: "Trail 20" },
      IFD2: { DateTimeOriginal: `${at.replaceAll("-", ":")}:00` },
    })
    .jpeg({ quality: 78 })
    .toBuffer();
}

function coast(chance: Chance): string {
  const hue = chance(195, 250);
  const shore = chance(450, 540);
  const ripples = times(70, () => {
    const [x, y] = [chance(0, WIDTH), chance(shore, HEIGHT)];
    return `<path d="M${x} ${y}h${chance(15, 90)}" stroke="#fff" stroke-opacity=".22" stroke-width="2"/>`;
  });
  return [
    wash("sky", 0, `hsl(${hue},55%,52%)`, `hsl(${chance(15, 50)},85%,80%)`, shore),
    `<circle cx="${chance(150, 870)}" cy="${chance(130, 280)}" r="38" fill="#fff6dc"/>`,
    ...times(3, (layer) =>
      ridge(chance, shore - 170 + layer * 60, `hsl(${hue - layer * 25},20%,${56 - layer * 13}%)`),
    ),
    wash("sea", shore, `hsl(${hue - 10},40%,58%)`, `hsl(${hue},55%,24%)`, HEIGHT - shore),
    ...ripples,
    ridge(chance, 720, "#2c3324"),
  ].join("");
}

function flowers(chance: Chance): string {
  const hue = chance(260, 420);
  const blooms = times(28, (index) => {
    const [x, y, size] = [chance(0, WIDTH), 290 + index * 15, 12 + index];
    const colour = `hsl(${(hue + chance(-25, 25)) % 360},75%,${chance(58, 82)}%)`;
    const petals = times(
      5,
      (turn) => `<ellipse rx="${size * 1.4}" ry="${size / 3}" transform="rotate(${turn * 36})"/>`,
    );
    const stem = `<path d="M0 0q${chance(-40, 40)} 200 0 500" fill="none" stroke="#35602a" stroke-width="${size / 6}"/>`;
    return `<g transform="translate(${x} ${y})" fill="${colour}">${stem}${petals.join("")}<circle r="${size / 2.5}" fill="#e9b424"/></g>`;
  });
  return [
    wash("sky", 0, "#7fb2e3", "#e6f0f5", 300),
    ridge(chance, 200, "#47683b"),
    wash("bed", 280, "#6f9a48", "#24401d", HEIGHT - 280),
    ...blooms,
  ].join("");
}

function wash(id: string, top: number, from: string, to: string, height: number): string {
  return `<linearGradient id="${id}" x2="0" y2="1"><stop stop-color="${from}"/><stop offset="1" stop-color="${to}"/></linearGradient><rect y="${top}" width="${WIDTH}" height="${height}" fill="url(#${id})"/>`;
}

function ridge(chance: Chance, height: number, colour: string): string {
  const steps = times(32, () => `l32 ${chance(-16, 16)}`);
  return `<path d="M0 ${height}${steps.join("")}V${HEIGHT}H0z" fill="${colour}"/>`;
}

function times(count: number, draw: (index: number) => string): string[] {
  return Array.from({ length: count }, (_, index) => draw(index));
}
