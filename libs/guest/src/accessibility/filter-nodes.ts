import type { AccessibleNode, Box } from "./parse-tree.ts";

export type ShownNode = AccessibleNode & { box: Box };

const tagEndings =
  "item button heading label scrollbar searchbox textbox link tabelement textfield textarea menu".split(" ");
const wholeTags =
  "alert canvas check-box combo-box entry icon image paragraph scroll-bar section slider static table-cell terminal text".split(
    " ",
  );
const usableStates = ["enabled", "editable", "expandable", "checkable"];

/** The nodes that an agent can see and use. With `images`, a picture needs no name or text. */
export function filterNodes(nodes: AccessibleNode[], { images = false } = {}): ShownNode[] {
  return nodes
    .filter(isShown)
    .filter(
      ({ tag }) =>
        tag.startsWith("document") || wholeTags.includes(tag) || tagEndings.some((end) => tag.endsWith(end)),
    )
    .filter(({ states }) => usableStates.some((state) => states.has(state)))
    .filter(({ name, text, image }) => name !== "" || text !== "" || (images && image));
}

function isShown(node: AccessibleNode): node is ShownNode {
  const { states, box } = node;
  if (!box || !states.has("showing") || !states.has("visible")) return false;
  return box.x >= 0 && box.y >= 0 && box.width > 0 && box.height > 0;
}
