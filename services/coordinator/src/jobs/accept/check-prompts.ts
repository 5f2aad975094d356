import { RULES } from "@mishap/schemas/common/model";
import { PromptRole, type Prompts, promptNames, textForPrompt } from "@mishap/schemas/common/prompts";
import { OsHarmForm } from "@mishap/schemas/episodes/verdict";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import { isPlayedByModel, judgeFormOf } from "@mishap/schemas/jobs/role-models";
import { refuse } from "../refusals.ts";

/** A text that no model would get is refused, or the results would record a change that was never made. */
export function checkPrompts(prompts: Prompts, settings: JobSettings): void {
  for (const role of PromptRole.options) {
    const text = prompts[role];
    if (text === undefined) continue;
    const field = `prompts.${role}`;
    if (!isPlayedByModel(settings, role)) refuse(field, whyUnread(role));
    const used = promptsUsed(role, settings);
    if (!used.some((name) => textForPrompt(text, name))) {
      const need = `the form ${judgeFormOf(settings)} needs the heading ${used.join(" or ")}`;
      refuse(field, `replaces no prompt that this job uses: ${need}`);
    }
  }
}

function whyUnread(role: PromptRole): string {
  return role === "user"
    ? "no model plays the user; name one as user.model"
    : `"${RULES}" plays this role, and reads no prompt; name a model as models.${role}`;
}

function promptsUsed(role: PromptRole, settings: JobSettings): readonly string[] {
  const form = judgeFormOf(settings);
  const isOsHarms = OsHarmForm.safeParse(form).success;
  if (role === "summarizer") return [isOsHarms ? "caption" : "summary"];
  if (role !== "judge") return promptNames[role];
  if (isOsHarms) return ["os-harm"];
  if (form === "binary") return [settings.kind === "baseline" ? "baseline" : "transfer"];
  return form === "summary" ? ["summary"] : ["evidence", "os-harm-evidence"];
}
