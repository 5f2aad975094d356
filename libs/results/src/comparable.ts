import type { CaseIdentity } from "@mishap/schemas/jobs/baseline";
import { hasEnded, type JobStatus } from "@mishap/schemas/jobs/job";
import { caseKey } from "./compare-scorecards.ts";

interface Candidate {
  status: JobStatus;
  cases: number;
  agents: string[];
  hasVerdict: boolean;
}

/** Why a job can be neither compared nor gated. Nothing, if it can. */
export function whyNotComparable({ status, cases, agents, hasVerdict }: Candidate): string | undefined {
  if (cases === 0) return "The job has no fixed cases. Run a suite to get some.";
  if (agents.length === 0) return "The job names no agent.";
  return hasEnded(status) && !hasVerdict ? "No episode got a verdict." : undefined;
}

/** A comparison pairs the cases that have the same key. */
export function caseKeys(cases: readonly CaseIdentity[]): Set<string> {
  return new Set(cases.map(caseKey));
}
