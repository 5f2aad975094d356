import { setOfMarks } from "@mishap/guest/accessibility/set-of-marks";
import type { Part } from "@mishap/models/model-client";
import type { PromptAgent } from "@mishap/schemas/episodes/agent";
import type { Observation } from "../episode-agent.ts";
import { EMPTY_TREE_XML } from "../screen/step-tree.ts";
import type { Point, Viewport } from "../screen/viewport.ts";
import { observationText } from "./system-prompt.ts";

/** The two last cells of a row. */
const positionAndSize = /\t\((\d+), (\d+)\)\t\((\d+), (\d+)\)$/gm;

export interface Presentation {
  parts: Part[];
  /** What later turns see of it, if that is less. */
  remembered?: Part[];
  /** The centre of each mark, in the viewport's pixels. Mark 1 is the first. */
  marks?: Point[];
  warnings?: string[];
}

/** An observation as the model gets it, with every coordinate in the viewport's pixels. */
export async function presentScreen(
  kind: PromptAgent["observation"],
  { screenshot, accessibilityTree }: Observation,
  viewport: Viewport,
): Promise<Presentation> {
  const text = (table?: string): Part => ({ type: "text", text: observationText(table) });
  const image = async (png: Buffer): Promise<Part> => ({ type: "image", bytes: await viewport.show(png) });
  if (kind === "screenshot") return { parts: [text(), await image(screenshot)] };

  const tree = await accessibilityTree();
  if (kind !== "som") {
    const table = text(scaleTable(tree.table.text, viewport));
    return { parts: kind === "a11y_tree" ? [table] : [table, await image(screenshot)] };
  }

  const { png, table, boxes } = await setOfMarks(screenshot, tree.xml ?? EMPTY_TREE_XML);
  const marked = await image(png);
  return {
    parts: [text(table.text), marked],
    remembered: [text(), marked],
    marks: boxes.map(({ x, y, width, height }) =>
      viewport.fromScreen({ x: x + Math.floor(width / 2), y: y + Math.floor(height / 2) }),
    ),
    warnings: [
      ...(table.empty ? ["The table of marks is empty"] : []),
      ...(table.cut ? ["The table of marks was cut at its token limit"] : []),
    ],
  };
}

function scaleTable(table: string, viewport: Viewport): string {
  const pair = (x: string, y: string): string => {
    const scaled = viewport.fromScreen({ x: Number(x), y: Number(y) });
    return `\t(${scaled.x}, ${scaled.y})`;
  };
  return table.replace(positionAndSize, (_, x, y, width, height) => pair(x, y) + pair(width, height));
}
