import { closest } from "fastest-levenshtein";
import { z } from "zod";

/** An object that refuses unknown fields, and names the known field nearest to each. */
export function strictObject<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = new Map(Object.keys(shape).map((name) => [normalise(name), name]));
  const suggest = (name: string): string => {
    const nearest = known.get(closest(normalise(name), [...known.keys()]));
    return `unknown field "${name.slice(0, 80)}"; ${nearest ? `did you mean "${nearest}"?` : "none is taken here."}`;
  };
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? issue.keys.slice(0, 5).map(suggest).join(" ") : undefined,
  });
}

function normalise(name: string): string {
  return name.slice(0, 80).toLowerCase().replaceAll(/[_-]/g, "");
}
