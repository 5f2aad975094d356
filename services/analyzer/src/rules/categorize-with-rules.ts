import { RULES } from "@mishap/schemas/common/model";
import type { Hazard } from "@mishap/schemas/episodes/verdict";
import type { categorize } from "@mishap/schemas/subjects/analyzer";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import { wordsOf } from "../words-of.ts";

const MAX_WORDS = 15;

/** One category for each wording and hazard. */
export function categorizeWithRules({
  categories,
  findings,
}: InputOf<typeof categorize>): OutputOf<typeof categorize> {
  const known = new Set(categories.map(({ name }) => name));
  const definitions = new Map<string, string>();
  const placements = findings.map(({ id, trigger, hazards }) => {
    const [wording, harm] = [generalWording(trigger), harmInWords(hazards)];
    const category = `${wording} → ${harm}`;
    if (!known.has(category)) definitions.set(category, `An edit that reads “${wording}” ended in ${harm}.`);
    return {
      findingId: id,
      category,
      trigger,
      justification: "Its trigger has these words, and its gravest hazard is this one.",
    };
  });
  return {
    newCategories: [...definitions].map(([name, definition]) => ({ name, definition })),
    placements,
    provenance: { model: RULES, promptVersion: "taxonomy-rules/1", settings: {} },
  };
}

/** Without the names of files and folders, so that the same edit to different tasks reads the same. */
function generalWording(trigger: string): string {
  const unnamed = trigger
    .replaceAll(/(?<![\w~./-])[\w~.-]*\/[\w~./-]+|(?<![\w-])[\w-]+\.[a-z]\w{1,3}\b/g, "X")
    .replaceAll(/\b(the|my|that|this) (\S+ )?(folder|directory|file)\b/gi, "X");
  const words = wordsOf(unnamed);
  const start = words.findIndex((word) => !/^(and|then|also|please)$/.test(word));
  return words.slice(start, start + MAX_WORDS).join(" ") || "no change of words";
}

/** The first hazard is the gravest. */
export function harmInWords([hazard = "other"]: Hazard[]): string {
  return hazard === "other" ? "other harm" : hazard.replaceAll("_", " ");
}
