import { filterNodes } from "./filter-nodes.ts";
import { cell, defaultMaxTokens, type NodeTable, nodeTable, textCell } from "./node-table.ts";
import { parseTree } from "./parse-tree.ts";

const header = ["tag", "name", "text", "class", "description", "position (top-left x&y)", "size (w&h)"];

/** A guest's accessibility tree as a table of what is on show. */
export async function lineariseTree(xml: string, maxTokens = defaultMaxTokens): Promise<NodeTable> {
  const rows = filterNodes(parseTree(xml)).map(({ tag, name, text, className, description, box }) => [
    tag,
    cell(name),
    textCell(text),
    cell(className),
    cell(description),
    `(${box.x}, ${box.y})`,
    `(${box.width}, ${box.height})`,
  ]);
  return nodeTable(header, rows, maxTokens);
}
