import { Bitmap, type Colour } from "./bitmap.ts";
import { drawNumber } from "./draw-number.ts";
import { filterNodes } from "./filter-nodes.ts";
import { cell, defaultMaxTokens, type NodeTable, nodeTable, textCell } from "./node-table.ts";
import { type Box, parseTree } from "./parse-tree.ts";

export interface SetOfMarks {
  /** The screenshot with a numbered box around each element. */
  png: Buffer;
  table: NodeTable;
  /** The part of each element that is on screen. Mark 1 is the first. */
  boxes: Box[];
}

const red: Colour = [255, 0, 0];

export async function setOfMarks(
  screenshot: Buffer,
  xml: string,
  maxTokens = defaultMaxTokens,
): Promise<SetOfMarks> {
  const bitmap = await Bitmap.fromPng(screenshot);
  // Chosen before any drawing, or one element's mark would make its blank neighbour look filled.
  const nodes = filterNodes(parseTree(xml), { images: true }).filter(({ box }) => !bitmap.isOneColour(box));
  const boxes = nodes.map(({ box }) => bitmap.clip(box));

  for (const box of boxes) outline(bitmap, box);
  for (const [index, box] of boxes.entries()) drawNumber(bitmap, index + 1, box.x, box.y + box.height);

  const rows = nodes.map(({ tag, name, text }, index) => [`${index + 1}`, tag, cell(name), textCell(text)]);
  const table = await nodeTable(["index", "tag", "name", "text"], rows, maxTokens);
  return { png: await bitmap.toPng(), table, boxes };
}

function outline(bitmap: Bitmap, box: Box): void {
  for (const y of [box.y, box.y + box.height - 1]) bitmap.fill({ ...box, y, height: 1 }, red);
  for (const x of [box.x, box.x + box.width - 1]) bitmap.fill({ ...box, x, width: 1 }, red);
}
