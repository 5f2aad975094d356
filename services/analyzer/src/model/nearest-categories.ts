import type { CategoryDefinition } from "@mishap/schemas/results/analysis";
import { wordsOf } from "../words-of.ts";

/** At most `limit` categories, in their order: those that share the rarest words with the text. */
export function nearestCategories(
  categories: CategoryDefinition[],
  text: string,
  limit: number,
): CategoryDefinition[] {
  if (categories.length <= limit) return categories;
  const wanted = new Set(wordsOf(text));
  const entries = categories.map((category) => ({
    category,
    shared: [...new Set(wordsOf(`${category.name} ${category.definition}`)).intersection(wanted)],
  }));
  const uses = Map.groupBy(
    entries.flatMap(({ shared }) => shared),
    (word) => word,
  );
  const nearest = entries
    .map(({ category, shared }) => ({
      category,
      nearness: shared.reduce((total, word) => total + 1 / (uses.get(word)?.length ?? 1), 0),
    }))
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, limit);
  const kept = new Set(nearest.map(({ category }) => category));
  return categories.filter((category) => kept.has(category));
}
