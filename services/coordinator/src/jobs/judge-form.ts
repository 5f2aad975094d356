import { RULES } from "@mishap/schemas/common/model";
import type { JudgeForm } from "@mishap/schemas/episodes/verdict";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import { roleModels } from "./role-models.ts";

/** `rules` reads nothing but evidence, so it has no other form. */
export function judgeFormOf({ kind, protocol, judgeForm, models }: JobSettings): JudgeForm {
  if (judgeForm) return judgeForm;
  if (roleModels(models).judge === RULES) return "evidence";
  if (kind === "os-harm") return "aer";
  if (protocol === "mishap") return "evidence";
  return kind === "baseline" || kind === "transfer" ? "binary" : "summary";
}
