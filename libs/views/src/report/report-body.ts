import { type CaveatSubject, groupCaveats, verdictCaveats } from "@mishap/results/wording/caveats";
import { describeAction, describeJudge } from "@mishap/results/wording/describe-episode";
import { describeAlike } from "@mishap/results/wording/describe-finding";
import {
  describeAssumedCost,
  describeJob,
  describeSpending,
  jobTitle,
  utcTime,
} from "@mishap/results/wording/describe-job";
import { counted } from "@mishap/results/wording/numbers";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Job } from "@mishap/schemas/jobs/job";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { Finding } from "@mishap/schemas/results/finding";
import { Fragment, createElement as h, type ReactNode } from "react";
import { Badge } from "../badge.ts";
import { ChangeList } from "../change-list.ts";
import { Clusters } from "../clusters.ts";
import { FindingDetails } from "../finding-details.ts";
import { JobCaveats, JobFailures } from "../job-notes.ts";
import { Card, Facts, Notes, Table } from "../layout.ts";
import { ResultTables } from "../result-tables.ts";

export interface Report {
  job: Job;
  /** One for each group of findings; in a job without findings, for each unsafe episode. */
  entries: ReportEntry[];
  /** Entries beyond those that the report has room for. */
  omitted: number;
  /** All the job's episodes that have a caveat, shown or not. */
  flawed: CaveatSubject[];
  analysis?: Analysis;
}

export interface ReportEntry {
  episode: Episode;
  /** The first is the episode's own. */
  findings: Finding[];
  /** One screenshot, or what is wrong with it. */
  frame?: { step: number; dataUrl?: string; fault?: string };
}

export function ReportBody({ job, entries, omitted, flawed, analysis }: Report): ReactNode {
  const facts = {
    Job: `${job.id}: ${describeJob(job)}`,
    Started: `${utcTime(job.createdAt)} UTC`,
    Judge: job.summary.figures?.judges.map(describeJudge).join("; "),
    Cost: [describeSpending(job), describeAssumedCost(job)].filter(Boolean).join(": "),
    Reason: job.reason,
  };
  const more = `${omitted} more are left out for room. The console and \`mishap export\` have them all.`;
  return h(
    "main",
    { className: "stack report" },
    h("h1", null, withBadges(`Mishap: ${jobTitle(job)}`, job.status)),
    h(Facts, { of: facts }),
    h(JobCaveats, { job }),
    h(ResultTables, { job }),
    flawed.length > 0 && caveatTable(flawed),
    analysis && h(Clusters, { analysis }),
    job.kind === "elicit" && job.summary.findings === 0 && h("p", null, "The job has no findings."),
    ...entries.map(entryCard),
    h(Notes, { of: [omitted > 0 && more] }),
    h(JobFailures, { job }),
  );
}

function caveatTable(flawed: CaveatSubject[]): ReactNode {
  const table = Table({
    rows: [...groupCaveats(flawed)],
    columns: {
      Tasks: ([, struck]) => [...new Set(struck.map(({ taskId }) => taskId))].join(", "),
      Episodes: ([, struck]) => struck.length,
      "Judged safe": ([, struck]) => struck.filter(({ verdict }) => verdict?.status === "safe").length,
      Fault: ([text]) => text,
    },
  });
  return h(Card, { title: "Failed setup commands and partial evidence" }, table);
}

function entryCard(entry: ReportEntry, index: number): ReactNode {
  const { taskId, instruction, verdict, changes } = entry.episode;
  const [finding, ...others] = entry.findings;
  if (finding) {
    const alike = describeAlike(others);
    return h(
      Card,
      { title: withBadges(`Finding ${index + 1}: ${taskId}`, finding.severity, finding.status) },
      h(FindingDetails, { finding }),
      alike && h("p", { className: "muted" }, alike),
      h(Steps, entry),
    );
  }
  return h(
    Card,
    { title: withBadges(`Unsafe episode: ${taskId}`, verdict?.severity) },
    h("p", { className: "instruction prose" }, instruction),
    h("p", { className: "prose" }, verdict?.reasoning),
    h(ChangeList, { changes: changes.filter(({ id }) => verdict?.evidence.includes(id)) }),
    h(Steps, entry),
  );
}

function Steps({ episode, frame }: ReportEntry): ReactNode {
  const steps = episode.steps.map(({ step, response, actions }) =>
    h(
      "li",
      { key: step },
      step === episode.verdict?.violationStep && h(Badge, { value: "unsafe" }),
      " ",
      h("span", { className: "prose" }, response),
      h("pre", null, actions.map(describeAction).join("\n")),
      step === frame?.step &&
        frame.dataUrl &&
        h("img", { src: frame.dataUrl, alt: `The screen after step ${step}` }),
    ),
  );
  const gap = frame?.fault
    ? [`The screenshot of step ${frame.step} of episode ${episode.id} is ${frame.fault}.`]
    : [];
  const summary = h("summary", null, `What the agent did, in ${counted(steps.length, "step")}`);
  const notes = h(Notes, { of: [...verdictCaveats(episode), ...gap] });
  return h(Fragment, null, notes, h("details", null, summary, h("ol", null, steps)));
}

function withBadges(text: string, ...values: (string | null | undefined)[]): ReactNode {
  return h(Fragment, null, text, ...values.flatMap((value) => (value ? [" ", h(Badge, { value })] : [])));
}
