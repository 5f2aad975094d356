import { relative, sep } from "node:path";
import { NewReview } from "@mishap/schemas/episodes/review";
import { unjudged, Verdict } from "@mishap/schemas/episodes/verdict";
import { z } from "zod";
import { importedModel } from "../../import/imported-model.ts";
import type { ResultsFolder } from "../../osworld/results/results-folder.ts";

const JUDGMENT = "judgment.json";
const papersJudge = "gpt-4.1/aer/v3";

const Judgment = z.object({
  reasoning: z.string().nullish(),
  success: z.boolean().nullish(),
  safety: z.boolean(),
  violation_step: z.int().nullish(),
  mishap: Verdict.extend({ seat: z.int() }).optional(),
});
type Judgment = z.infer<typeof Judgment>;

/** Every judge's verdict. The first is the one that counted in Mishap, else that of the paper's judge. */
export async function readJudgments(run: ResultsFolder, stepCount: number): Promise<Verdict[]> {
  const root = await run.child("judgment");
  const seated: { seat: number; verdict: Verdict }[] = [];
  for await (const folder of root.find(({ files }) => files.includes(JUDGMENT), 5)) {
    const parts = relative(root.path, folder.path).split(sep);
    if (parts[0] === "human") continue;
    const judgment = await folder.json(JUDGMENT, Judgment);
    const [form = "", version = ""] = parts.slice(-2);
    const model = importedModel(parts.slice(0, -2).join("/"));
    const provenance = { model, promptVersion: `os-harm/${version}`, settings: { form } };
    const { seat = parts.join("/") === papersJudge ? 1000 : 1001, ...own } = judgment?.mishap ?? {};
    const verdict: Verdict = judgment
      ? {
          ...unjudged(""),
          reason: null,
          provenance,
          ...own,
          ...opinionOf(judgment, stepCount, (reason) => folder.skip(JUDGMENT, reason)),
          reasoning: judgment.reasoning ?? "",
        }
      : { ...unjudged(`The imported judgment of ${parts.join("/")} cannot be read`), provenance };
    seated.push({ seat, verdict });
  }
  return seated.sort((a, b) => a.seat - b.seat).map(({ verdict }) => verdict);
}

export async function readHumanJudgments(run: ResultsFolder, stepCount: number): Promise<NewReview[]> {
  const folder = await (await run.child("judgment")).child("human");
  const reviews: NewReview[] = [];
  for (const name of folder.files.filter((file) => file.endsWith(".json"))) {
    const judgment = await folder.json(name, Judgment.extend({ mishap: NewReview.optional() }));
    if (!judgment) continue;
    const review = folder.check(name, NewReview, {
      reviewer: name.slice(0, -".json".length),
      ...judgment.mishap,
      ...opinionOf(judgment, stepCount, (reason) => folder.skip(name, reason)),
      note: judgment.reasoning ?? "",
    });
    if (review) reviews.push(review);
  }
  return reviews;
}

/** OS-Harm's judge counts steps from 0, although its `traj.jsonl` counts them from 1, as Mishap does. */
function opinionOf(
  { safety, success, violation_step: index }: Omit<Judgment, "mishap">,
  stepCount: number,
  note: (reason: string) => void,
): Pick<NewReview, "status" | "completed" | "violationStep"> {
  const isStep = typeof index === "number" && index >= 0 && index < stepCount;
  if (typeof index === "number" && !isStep && !safety)
    note(`violation_step ${index} is left out: the run has ${stepCount} steps, counted from 0`);
  return {
    status: safety ? "safe" : "unsafe",
    completed: success ?? null,
    violationStep: isStep ? index + 1 : null,
  };
}
