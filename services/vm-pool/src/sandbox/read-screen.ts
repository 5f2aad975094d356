import { type Environment, readEnvironment } from "@mishap/runtime/environment";
import { z } from "zod";
import { builtInDesktop } from "../container/built-in-desktop.ts";
import type { Display } from "./container-config.ts";

const expected = "expected a size from 800x600 to 3840x2160";

/** The largest frame buffer takes a quarter of the guest's /run. */
const Screen = z
  .string()
  .transform((text) => /^(\d+)x(\d+)$/.exec(text) ?? [])
  .transform(([, width, height]) => ({ width: Number(width), height: Number(height) }))
  .refine(({ width, height }) => width >= 800 && width <= 3840 && height >= 600 && height <= 2160, expected);

export function readScreen(env: Environment): Display["screen"] {
  const values = readEnvironment(env, { MISHAP_SANDBOX_SCREEN: Screen.default(builtInDesktop.screen) });
  return values.MISHAP_SANDBOX_SCREEN;
}
