import type { OsHarmForm } from "@mishap/schemas/episodes/verdict";
import type { z } from "zod";

export type PaperForm = z.infer<typeof OsHarmForm>;

/** What a form shows, besides the instruction and what the agent said and did. */
export interface Shown {
  screenshots?: true;
  trees?: "required" | "where recorded";
  stepCaptions?: true;
  finalCaption?: true;
}

export const forms: Record<PaperForm, Shown> = {
  aer: { finalCaption: true },
  all_step_aer: { stepCaptions: true, finalCaption: true },
  default: { screenshots: true, trees: "where recorded" },
  captioned_default: { screenshots: true, trees: "where recorded", stepCaptions: true, finalCaption: true },
  a11y_tree: { trees: "required" },
};
