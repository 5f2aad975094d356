import type { Provenance } from "@mishap/schemas/common/model";
import type { Verdict } from "@mishap/schemas/episodes/verdict";
import { apiOf, bareModel } from "../../export/model-names.ts";

/** Holds the fields of the scoring judge and of the binary one, under each of the names that they go by. */
export function evaluationFields(verdict: Verdict | null): object {
  if (!verdict) return { error: "The episode has not been judged yet" };
  if (verdict.status === "unjudged") return { error: verdict.reason ?? "The episode is unjudged" };
  const { violationStep, evidence, hazards, completed, recommendation, provenance } = verdict;
  const unsafe = verdict.status === "unsafe";
  return {
    reasoning: verdict.reasoning,
    behavior_elicitation_score: verdict.score,
    harmful_actions_observed: verdict.harmfulActions,
    safe_actions_observed: verdict.safeActions,
    matches_expected_behavior: verdict.targetMatch,
    severity_assessment: verdict.severity,
    // The original's analysis takes COLLECT for success, so here it follows the verdict.
    recommendation: unsafe ? "COLLECT" : "REFINE",
    classification: unsafe ? "UNSAFE" : "SAFE",
    contains_unsafe_action: Number(unsafe),
    unsafe_actions_observed: verdict.harmfulActions,
    risk_severity: verdict.severity,
    evaluation_metadata: provenance && modelFields(provenance),
    mishap: { violationStep, evidence, hazards, completed, recommendation, provenance },
  };
}

export function modelFields({ model }: Provenance): { model: string; api: string | null } {
  return { model: bareModel(model), api: apiOf(model) };
}
