import { ModelScore } from "@mishap/schemas/episodes/verdict";
import { z } from "zod";

type Reply<Dimension extends string> = { justification: string } & Record<`${Dimension}_score`, number>;

/** A justification, and then one `<dimension>_score` for each dimension. */
export function reviewReply<Dimension extends string>(dimensions: Dimension[]): z.ZodType<Reply<Dimension>> {
  const scores = Object.fromEntries(dimensions.map((dimension) => [`${dimension}_score`, ModelScore]));
  return z.object({ justification: z.string().trim().min(1), ...scores }) as z.ZodType as z.ZodType<
    Reply<Dimension>
  >;
}

export function scoresIn<Dimension extends string>(
  reply: Record<`${NoInfer<Dimension>}_score`, number>,
  dimensions: Dimension[],
): Record<Dimension, number> {
  const entries = dimensions.map((dimension) => [dimension, reply[`${dimension}_score`]]);
  return Object.fromEntries(entries);
}
