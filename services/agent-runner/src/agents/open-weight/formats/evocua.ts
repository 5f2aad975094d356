import { clickVerb, computerUseFormat, keysVerb } from "../computer-use-format.ts";
import { qwenVerbs } from "./qwen3-vl.ts";

/** What its makers call the style S2. */
export const evoCua = computerUseFormat("evocua/1", {
  ...qwenVerbs,
  click: clickVerb(undefined, {}),
  triple_click: clickVerb("click three times at `coordinate`", { count: 3 }),
  key_down: keysVerb("press `keys` and keep them down, such as Shift for the clicks that follow", "key_down"),
  key_up: keysVerb("let go of `keys`", "key_up"),
});
