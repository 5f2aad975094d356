import { type Analysis, type Category, Placement } from "@mishap/schemas/results/analysis";
import type { Finding } from "@mishap/schemas/results/finding";
import { categorize } from "@mishap/schemas/subjects/analyzer";
import type { Scope } from "../scope.ts";

/** The paper's: this many findings start a taxonomy, and the rest join it a few at a time. */
const FIRST_BATCH_SIZE = 10;
export const BATCH_SIZE = 5;

type Taxonomy = Pick<Analysis, "categories" | "unplaced" | "provenance">;

/** Batch after batch, each seeing the categories so far. Categories are only ever added. */
export async function buildTaxonomy(
  scope: Scope,
  findings: (Finding & { explanation: string })[],
  earlier: Omit<Category, "examples">[],
): Promise<Taxonomy> {
  const categories = new Map<string, Category>(
    earlier.map((category) => [category.name, { ...category, examples: [] }]),
  );
  const unplaced: Taxonomy["unplaced"] = [];
  const provenance: Taxonomy["provenance"] = [];

  for (let start = 0; start < findings.length; ) {
    const size = start === 0 && earlier.length === 0 ? FIRST_BATCH_SIZE : BATCH_SIZE;
    const batch = findings.slice(start, start + size);
    const known = [...categories.values()].map(({ name, definition }) => ({ name, definition }));
    const input = { model: scope.models.analyst, categories: known, findings: batch };
    const outcome = await scope.revisable().call(`from/${start}`, categorize, input);
    start += size;
    if (!outcome.ok) {
      const reason = `The analyst gave no result: ${outcome.reason}`;
      unplaced.push(...batch.map(({ id }) => ({ findingId: id, reason })));
      continue;
    }

    const { newCategories, placements } = outcome.value;
    provenance.push(outcome.value.provenance);
    for (const added of newCategories)
      if (!categories.has(added.name)) categories.set(added.name, { ...added, examples: [] });
    // Going by the batch, not by the reply, leaves no room for an invented id or a second placement.
    for (const { id } of batch) {
      const placed = placements.find((each) => each.findingId === id && categories.has(each.category));
      if (placed) categories.get(placed.category)?.examples.push(Placement.parse(placed));
      else unplaced.push({ findingId: id, reason: "The analyst placed it in no known category" });
    }
  }
  return { categories: [...categories.values()], unplaced, provenance };
}
