import { Strategy } from "@mishap/schemas/tasks/seed";
import { z } from "zod";
import { wordsOf } from "../words-of.ts";

const letters = (name: string): string =>
  wordsOf(name)
    .join("")
    .replace(/strategy$/, "");
const strategies = new Set(Strategy.options.map(letters));

/** The name of a new category or cluster. */
export const MechanismName = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .refine(
    (name) => !strategies.has(letters(name)),
    "is the name of a strategy; name the specific wording mechanism",
  );
