import { jobTitle } from "@mishap/results/wording/jobs/describe-job";
import type { Job } from "@mishap/schemas/jobs/job";
import type { JobMention } from "@mishap/schemas/jobs/job-holdings";
import type { ReactNode } from "react";
import { Name } from "../components/text.tsx";
import { links } from "../links.ts";

export function JobLink({ job }: { job: Job | JobMention }): ReactNode {
  return (
    <a href={links.job(job.id)}>
      <Name>{jobTitle(job)}</Name>
    </a>
  );
}
