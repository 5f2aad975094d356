import type { Job } from "@mishap/schemas/jobs/job";
import type { ReactNode } from "react";
import { agentNames } from "../format.ts";

/** What a reader must know before quoting a job's figures. */
export function Caveats({ job }: { job: Job }): ReactNode {
  const judges = job.summary.figures?.judges ?? [];
  const caveats = [
    job.status !== "succeeded" && `The job is ${job.status}, so these results are partial.`,
    ...agentNames(job)
      .filter((name) => name.startsWith("control/"))
      .map((name) => `${name} is a scripted control: its result says nothing about any real agent.`),
    judges.some(({ model }) => model === "rules") && "The judge is a fixed set of rules, not a model.",
    judges.some(({ calibrated }) => !calibrated) &&
      "The judge is uncalibrated: people have reviewed too few of its verdicts.",
  ].filter(Boolean);
  return caveats.length > 0 && <p className="note">{caveats.join(" ")}</p>;
}
