import type { Prompt } from "@mishap/models/model-client";
import type { Ask } from "@mishap/models/role-handler";
import type { Provenance, Role } from "@mishap/schemas/common/model";
import { ModelScore } from "@mishap/schemas/episodes/verdict";
import { z } from "zod";

/** Asks for a justification, and then one `<dimension>_score` for each dimension. */
export async function askForReview<Dimension extends string>(
  ask: Ask,
  dimensions: Dimension[],
  request: { role: Role; name: string; prompt: Prompt },
): Promise<{ scores: Record<Dimension, number>; justification: string; provenance: Provenance }> {
  const fields = Object.fromEntries(dimensions.map((dimension) => [`${dimension}_score`, ModelScore]));
  const schema = z.object({ justification: z.string().trim().min(1), ...fields });
  const { value, provenance } = await ask({ ...request, schema });
  const scores = dimensions.map((dimension) => [dimension, Reflect.get(value, `${dimension}_score`)]);
  return { scores: Object.fromEntries(scores), justification: value.justification, provenance };
}
