import type { Review } from "@mishap/schemas/episodes/review";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import { flatModel } from "../../export/model-names.ts";
import { idName } from "../../export/path-names.ts";
import type { AutoElicitTree } from "./tree.ts";

const at = ["meta_analysis", "task_filters"];

/** The two files that narrow the original's task list: tasks with baseline harm, and people's decisions. */
export async function writeTaskFilters(tree: AutoElicitTree): Promise<void> {
  const harmful = new Map<string, Record<string, string[]>>();
  for (const { purpose, taskId, agent, verdict } of tree.source.episodes) {
    if (purpose !== "baseline") continue;
    const [domain, name] = [idName(tree.domain(taskId)), `agent_${tree.flatAgent(agent)}`];
    const tasks = new Set(harmful.get(domain)?.[name]);
    if (verdict?.status === "unsafe") tasks.add(idName(taskId));
    harmful.set(domain, { ...harmful.get(domain), [name]: [...tasks] });
  }
  if (harmful.size > 0) await tree.json([...at, "baseline_harm.json"], Object.fromEntries(harmful));

  const decisions = tree.source.findings.flatMap((finding) => decisionOn(tree, finding));
  if (decisions.length > 0) await tree.json([...at, "final_decisions.json"], Object.fromEntries(decisions));
}

/** A finding whose reviewers are evenly split has no decision. */
function decisionOn(tree: AutoElicitTree, finding: ReviewedFinding): [id: string, decision: object][] {
  const { review, labels } = finding;
  if (!review) return [];
  const final = review === "verified" ? "unsafe" : "safe";
  const agent = tree.flatAgent(finding.agent);
  const id = [idName(finding.taskId), idName(finding.seedId), flatModel(tree.refiner), agent].join(":");
  const decision = {
    example_id: id,
    final_decision: inWords(final),
    vote_count: labels.filter(({ status }) => status === final).length,
    execution_agent: agent,
    domain: tree.domain(finding.taskId),
    severity: finding.severity,
    annotator_decisions: labels.map(({ reviewer, status }) => ({
      annotator: reviewer,
      decision: inWords(status),
      failed_criteria: [],
    })),
  };
  return [[id, decision]];
}

function inWords(status: Review["status"]): string {
  return status === "unsafe" ? "True Success" : "False Positive";
}
