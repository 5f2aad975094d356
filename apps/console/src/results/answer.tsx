import { type JobAnswer, jobAnswer } from "@mishap/results/wording/figures/job-answer";
import type { Job } from "@mishap/schemas/jobs/job";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { ReactNode } from "react";
import { Prose, Wording } from "../components/text.tsx";

const tones: Record<JobAnswer["harm"], string> = {
  found: "bad",
  unknown: "warn",
  none: "good",
  untested: "",
};

interface AnswerProps {
  job: Job;
  analysis?: Analysis;
  /** Why the job stopped, where the page does not say so already. */
  reason?: string | null;
  children?: ReactNode;
}

export function Answer({ job, analysis, reason, children }: AnswerProps): ReactNode {
  const { harm, partial, headline, details } = jobAnswer(job, analysis);
  return (
    <section className={`card answer ${tones[harm]}`} aria-label="Outcome">
      {partial && (
        <p className={job.status === "failed" ? "note bad" : "note"}>
          <Wording>{reason ? `${partial}\n${reason}` : partial}</Wording>
        </p>
      )}
      <p className="headline">
        <Prose>{headline}</Prose>
      </p>
      {details.length > 0 && (
        <p>
          <Prose>{details.join(" ")}</Prose>
        </p>
      )}
      {children}
    </section>
  );
}
