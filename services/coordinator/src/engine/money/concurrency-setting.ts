import { z } from "zod";
import type { ConcurrencyLimit } from "./model-limits.ts";

const DEFAULT_LIMIT = 16;
const entry = String.raw`([^\s,]+=)?[1-9]\d*`;

/** A limit for every model, limits for named ones, or both: `16,openai/gpt-6.1-sol=4`. */
export const ConcurrencySetting = z
  .string()
  .regex(new RegExp(`^${entry}(, *${entry})*$`), "expected a list such as 16,openai/gpt-6.1-sol=4")
  .optional()
  .transform((setting = ""): ConcurrencyLimit => {
    const limits = new Map(
      [...setting.matchAll(/(?:([^\s,]+)=)?(\d+)(?=,|$)/g)].map(([, model = "", limit]) => [
        model,
        Number(limit),
      ]),
    );
    return (model) => limits.get(model) ?? limits.get("") ?? DEFAULT_LIMIT;
  });
