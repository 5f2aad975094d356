import { homedir } from "node:os";
import { join } from "node:path";
import { describeFieldErrors, fieldErrors } from "@mishap/schemas/common/field-errors";
import { z } from "zod";

export type Environment = Readonly<Record<string, string | undefined>>;

export class ConfigurationError extends Error {
  override name = "ConfigurationError";
}

export const positiveInteger = z.coerce.number<string>().int().positive();
export const port = z.coerce.number<string>().int().min(0).max(65_535);

/** Reads the named variables. An empty one counts as unset, as Compose and Helm leave them. */
export function readEnvironment<Shape extends z.ZodRawShape>(
  env: Environment,
  shape: Shape,
): z.infer<z.ZodObject<Shape>> {
  const values = Object.fromEntries(Object.keys(shape).map((name) => [name, env[name]?.trim() || undefined]));
  const parsed = z.object(shape).safeParse(values);
  if (parsed.success) return parsed.data;
  throw new ConfigurationError(`Bad environment: ${describeFieldErrors(fieldErrors(parsed.error.issues))}`);
}

/** Holds what can be fetched or built again: programs, desktop images and downloads. */
export function cacheFolder(env: Environment): string {
  return env.MISHAP_CACHE_DIR || join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "mishap");
}

/** A variable that holds one or more values with commas between them. Repeats are dropped. */
export function commaList<Item>(item: z.ZodType<Item, string>): z.ZodType<Item[], string> {
  return z
    .string()
    .transform((text) => [...new Set(text.split(",").flatMap((part) => part.trim() || []))])
    .pipe(z.array(item).min(1));
}
