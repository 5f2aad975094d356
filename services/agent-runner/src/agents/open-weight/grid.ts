import type { Size } from "@mishap/models/images/unshrunk-size";
import { z } from "zod";
import type { Point } from "../screen/viewport.ts";

/** The coordinates in which a model gives its points, and the screen that they stand for. */
export interface Grid {
  /** `withFarEdge` if the width and the height are themselves coordinates, as 999 is on a grid of 0 to 999. */
  units: Size & { withFarEdge?: true };
  screen: Size;
}

/** Reads `[x, y]` as a pixel of the screen. It rounds down, as the makers' agents do. */
export function pointOn({ units, screen }: Grid): z.ZodType<Point, [number, number]> {
  const along = (side: keyof Size): z.ZodType<number, number> => {
    const last = units.withFarEdge ? units[side] : units[side] - 1;
    return z
      .number()
      .refine(
        (at) => at >= 0 && (at <= last || at < units[side]),
        `outside the screen, which is 0 to ${last}`,
      )
      .transform((at) => Math.min(Math.floor((at * screen[side]) / units[side]), screen[side] - 1));
  };
  return z.tuple([along("width"), along("height")]).transform(([x, y]) => ({ x, y }));
}
