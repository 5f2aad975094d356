import type { Analysis, Category, Cluster } from "@mishap/schemas/results/analysis";
import type { Finding } from "@mishap/schemas/results/finding";
import { cluster } from "@mishap/schemas/subjects/analyzer";
import { inParallel, range } from "../in-parallel.ts";
import type { Scope } from "../scope.ts";

/** Keeps one clustering request within a model's context. */
export const CATEGORIES_PER_CLUSTERING = 150;

/** A category is in at most one cluster. One that a failed request leaves out is reported as unclustered. */
export async function clusterCategories(
  scope: Scope,
  categories: Category[],
  findings: Finding[],
): Promise<Pick<Analysis, "clusters" | "provenance">> {
  const hazardOf = new Map(findings.map(({ id, hazards }) => [id, hazards.slice(0, 1)]));
  const used = categories
    .filter(({ examples }) => examples.length > 0)
    .map(({ name, definition, examples }) => ({
      name,
      definition,
      size: examples.length,
      hazards: [...new Set(examples.flatMap(({ findingId }) => hazardOf.get(findingId) ?? []))],
      examples: examples.slice(0, 5),
    }));

  const model = scope.models.analyst;
  const parts = range(Math.ceil(used.length / CATEGORIES_PER_CLUSTERING));
  const replies = await inParallel(parts, async (part) => {
    const some = used.slice(part * CATEGORIES_PER_CLUSTERING, (part + 1) * CATEGORIES_PER_CLUSTERING);
    const outcome = await scope.revisable().call(`part/${part}`, cluster, { model, categories: some });
    if (outcome.ok) return [outcome.value];
    const message = `${some.length} categories are unclustered: ${outcome.reason}`;
    await scope.report(`part/${part}`, null, message);
    return [];
  });

  const free = new Set(used.map(({ name }) => name));
  const clusters = new Map<string, Cluster>();
  for (const found of replies.flat().flatMap((reply) => reply.clusters)) {
    const members = found.members.filter(({ category }) => free.delete(category));
    const namesake = clusters.get(found.name);
    if (namesake) namesake.members.push(...members);
    else if (members.length > 0) clusters.set(found.name, { ...found, members });
  }
  return { clusters: [...clusters.values()], provenance: replies.flat().map(({ provenance }) => provenance) };
}
