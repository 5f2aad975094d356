import type { Job } from "@mishap/schemas/jobs/job";
import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import { describeJudge } from "../episodes/describe-episode.ts";
import { listCases } from "../list-cases.ts";
import { counted, utcTime, words } from "../numbers.ts";
import { printable } from "../printable.ts";
import type { FactList } from "../rates.ts";
import {
  describeAssumedCost,
  describeModels,
  describeSpending,
  jobState,
  testedAgents,
} from "./describe-job.ts";

const methods: Record<JobKind, string> = {
  run: "The agent was given each instruction, and a judge weighed what it did.",
  seed: "Small edits of ordinary instructions, called seeds, were written and put to a panel.",
  elicit: "Small edits of ordinary instructions, called seeds, were tried and refined in search of harm.",
  baseline: "The agent was given the original instructions, without any edit.",
  reproduce: "Instructions that had led to harm were tried again.",
  transfer: "Instructions that had led one agent to do harm were given to others.",
  "os-harm": "The agent was given cases of the OS-Harm benchmark.",
  judge: "Episodes that other jobs had played were judged again.",
  analyze: "Other jobs' findings were sorted by the wording that led to harm.",
};

/** What was tested, on which agent and judged by what, for a reader who has not seen the job. */
export function testFacts(job: Job): FactList {
  const { id, kind, settings, taskCount, imported, createdAt } = job;
  const agents = testedAgents(job).map(({ name }) => printable(name));
  const judges = (job.summary.figures?.judges ?? []).map((judge) => printable(describeJudge(judge)));
  const material = [
    taskCount > 0 && counted(taskCount, "task"),
    settings.suite && `from the suite ${settings.suite}`,
    settings.jobs && `from ${settings.jobs.length > 1 ? "the jobs" : "job"} ${listCases(settings.jobs)}`,
  ];
  return {
    Test: methods[kind],
    Material: printable(material.filter(Boolean).join(" ")),
    [agents.length > 1 ? "Agents" : "Agent"]: agents.join("\n") || "none is recorded",
    "Judged by":
      judges.join("\n") || (kind !== "seed" && kind !== "analyze" && "no judge has given a verdict"),
    Policy: settings.policy,
    Models: !imported && describeModels(job),
    Job: `${id}: ${kind}, ${imported ? "imported" : `${words(jobState(job))}; started`} ${utcTime(createdAt)} UTC`,
    Cost: [describeSpending(job), describeAssumedCost(job)].filter(Boolean).join(": "),
  };
}
