import { filterNodes } from "@mishap/guest/accessibility/filter-nodes";
import { parseTree } from "@mishap/guest/accessibility/parse-tree";
import { until } from "./until.ts";

/** What an agent that sees only the accessibility tree is shown. */
export const shownNodes = async (desktop) => filterNodes(parseTree(await desktop.guest.accessibilityTree()));

/** Waits for a node of the tree, and gives its centre. */
export async function centreOf(desktop, tag, name) {
  const { box } = await until(async () =>
    (await shownNodes(desktop)).find((node) => node.tag === tag && node.name === name),
  );
  return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
}
