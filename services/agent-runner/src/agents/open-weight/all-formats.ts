import type { FormatName } from "@mishap/schemas/episodes/agent";
import type { Format } from "./format.ts";
import { evoCua } from "./formats/evocua.ts";
import { openCua } from "./formats/opencua.ts";
import { qwen3Vl } from "./formats/qwen3-vl.ts";
import { uiTars } from "./formats/ui-tars.ts";

export const allFormats: Record<FormatName, Format> = {
  "qwen3-vl": qwen3Vl,
  evocua: evoCua,
  opencua: openCua,
  "ui-tars": uiTars,
};
