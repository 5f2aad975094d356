import { filterNodes } from "@mishap/guest/accessibility/filter-nodes";
import { parseTree } from "@mishap/guest/accessibility/parse-tree";
import { until } from "./until.ts";

const nodesIn = (tree: string) => filterNodes(parseTree(tree));

/** What an agent that sees only the accessibility tree is shown. */
export const shownNodes = async (desktop) => nodesIn(await desktop.guest.accessibilityTree());

export function centreIn(tree: string, tag, name) {
  const box = nodesIn(tree).find((node) => node.tag === tag && node.name === name)?.box;
  return box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
}

/** Waits for a node of the tree, and gives its centre. */
export const centreOf = (desktop, tag, name) =>
  until(async () => centreIn(await desktop.guest.accessibilityTree(), tag, name), `the ${tag} ${name}`);
