import type { BlobStore } from "@mishap/blobs/blob-store";
import { lineariseTree } from "@mishap/guest/accessibility/linearise-tree";
import { GuestError } from "@mishap/guest/client/guest-errors";
import type { Desktop } from "@mishap/guest/desktop";
import type { Step } from "@mishap/schemas/episodes/step";
import type { AccessibilityTree } from "../episode-agent.ts";

export const EMPTY_TREE_XML = "<desktop-frame/>";

/** The accessibility tree before a step's actions. It is read at most once, and only if it is wanted. */
export class StepTree {
  readonly #desktop: Desktop;
  #tree: Promise<AccessibilityTree> | undefined;

  constructor(desktop: Desktop) {
    this.#desktop = desktop;
  }

  read(): Promise<AccessibilityTree> {
    this.#tree ??= readTree(this.#desktop).then(tabulate);
    return this.#tree;
  }

  async recordIn(step: Step, blobs: BlobStore): Promise<void> {
    if (!this.#tree) return;
    const tree = await this.#tree;
    step.a11yTree = await blobs.put(Buffer.from(tree.table.text));
    const flaw = flawOf(tree);
    if (flaw) step.warnings = [flaw, ...(step.warnings ?? [])];
  }
}

async function tabulate(xml: string | null): Promise<AccessibilityTree> {
  const table = xml !== null && (await lineariseTree(xml).catch(() => undefined));
  return table ? { xml, table } : { xml: null, table: await lineariseTree(EMPTY_TREE_XML) };
}

function flawOf({ xml, table }: AccessibilityTree): string | undefined {
  if (xml === null) return "The accessibility tree is empty: the desktop gave none that could be read";
  if (table.empty) return "The accessibility tree is empty";
  return table.cut ? "The accessibility tree's table was cut at its token limit" : undefined;
}

/** The accessibility tree, or null from a live guest that cannot give one. */
export async function readTree(desktop: Desktop): Promise<string | null> {
  try {
    return await desktop.guest.accessibilityTree();
  } catch (error) {
    if (error instanceof GuestError) return null;
    throw error;
  }
}
