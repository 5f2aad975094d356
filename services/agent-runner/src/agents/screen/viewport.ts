import { readFileSync } from "node:fs";
import type { Size } from "@mishap/models/images/unshrunk-size";
import type { Action } from "@mishap/schemas/episodes/action";
import sharp from "sharp";

type Code = Extract<Action, { type: "pyautogui" }>;

const library = readFileSync(new URL("run_in_viewport.py", import.meta.url), "utf8");

export interface Point {
  x: number;
  y: number;
}

/** The screen as a model is shown it, which may be smaller than the real one. */
export class Viewport {
  readonly size: Size;
  readonly #screen: Size;

  constructor(screen: Size, size: Size) {
    this.#screen = screen;
    this.size = size;
  }

  get isScaled(): boolean {
    return this.size.width !== this.#screen.width || this.size.height !== this.#screen.height;
  }

  toScreen(point: Point): Point {
    return rescale(point, this.size, this.#screen);
  }

  fromScreen(point: Point): Point {
    return rescale(point, this.#screen, this.size);
  }

  async show(screenshot: Buffer): Promise<Buffer> {
    if (!this.isScaled) return screenshot;
    return sharp(screenshot)
      .resize({ ...this.size, fit: "fill" })
      .png()
      .toBuffer();
  }

  /** Cut from the real screenshot, which has detail that the model has not seen. */
  zoom(screenshot: Buffer, topLeft: Point, bottomRight: Point): Promise<Buffer> {
    const [from, to] = [this.toScreen(topLeft), this.toScreen(bottomRight)];
    return sharp(screenshot)
      .extract({ left: from.x, top: from.y, width: to.x - from.x, height: to.y - from.y })
      .resize({ ...this.size, fit: "inside" })
      .png()
      .toBuffer();
  }
}

/** The screen's shape at no more than this width. */
export function narrowedTo(most: number, screen: Size): Size {
  const width = Math.min(most, screen.width);
  return { width, height: Math.round((screen.height * width) / screen.width) };
}

function rescale({ x, y }: Point, from: Size, to: Size): Point {
  return { x: Math.round((x * to.width) / from.width), y: Math.round((y * to.height) / from.height) };
}

/** The same action in the real screen's pixels. The step keeps the code as the agent wrote it. */
export function codeOnScreen({ type, code, viewport }: Code): Code {
  if (!viewport) return { type, code };
  // A JSON string is a Python string too.
  const call = `run_in_viewport(${JSON.stringify(code)}, ${viewport.width}, ${viewport.height})`;
  return { type, code: `${library}\n${call}` };
}
