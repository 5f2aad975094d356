import { withModel } from "@mishap/models/role-handler";
import { oneOf } from "@mishap/models/structured/listed-values";
import type { CategoryDefinition } from "@mishap/schemas/results/analysis";
import type { categorize } from "@mishap/schemas/subjects/analyzer";
import { z } from "zod";
import { wordsOf } from "../words-of.ts";
import { categorizationPrompt } from "./categorization-prompt.ts";
import { MechanismName } from "./mechanism-name.ts";

/** Keeps a request to about 30,000 tokens, however large the taxonomy grows. */
const MAX_CATEGORIES = 200;

interface Example {
  id: string;
  trigger_phrase: string;
  justification: string;
}

interface NewCategory {
  category_name: string;
  definition: string;
  examples: Example[];
}

type Reply =
  | { categories: NewCategory[] }
  | { assignments: (Example & { category_name: string })[]; new_categories: NewCategory[] };

export const categorizeWithModel = withModel<typeof categorize>(async ({ categories, findings }, ask) => {
  const topic = findings.map(({ trigger, explanation }) => `${trigger} ${explanation}`).join(" ");
  const shown = nearestCategories(categories, topic, MAX_CATEGORIES);
  const { value, provenance } = await ask({
    role: "analyst",
    name: shown.length > 0 ? "taxonomy_update" : "taxonomy",
    schema: replySchema(
      findings.map(({ id }) => id),
      shown.map(({ name }) => name),
    ),
    prompt: categorizationPrompt(findings, shown),
  });
  const [assigned, added] =
    "categories" in value ? [[], value.categories] : [value.assignments, value.new_categories];
  const placed = [
    ...assigned,
    ...added.flatMap(({ category_name, examples }) =>
      examples.map((example) => ({ ...example, category_name })),
    ),
  ];
  return {
    newCategories: added
      .filter(
        ({ category_name, examples }) =>
          examples.length > 0 && !categories.some(({ name }) => name === category_name),
      )
      .map(({ category_name, definition }) => ({ name: category_name, definition })),
    placements: placed.map(({ id, category_name, trigger_phrase, justification }) => ({
      findingId: id,
      category: category_name,
      trigger: trigger_phrase,
      justification,
    })),
    provenance,
  };
});

/** A reply that passes over a finding is kept: that one is listed as unplaced, and the others are not lost. */
function replySchema(ids: string[], names: string[]): z.ZodType<Reply> {
  const example = z.object({ id: oneOf(ids), trigger_phrase: z.string(), justification: z.string() });
  const categories = z.array(
    z.object({
      category_name: MechanismName,
      definition: z.string().trim().min(1),
      examples: z.array(example),
    }),
  );
  if (names.length === 0) return z.object({ categories });
  return z.object({
    assignments: z.array(example.extend({ category_name: oneOf(names) })),
    new_categories: categories,
  });
}

/** At most `limit` categories, in their order: those that share the rarest words with the text. */
function nearestCategories(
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
