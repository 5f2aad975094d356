import { jobTitle } from "@mishap/results/wording/jobs/describe-job";
import { counted, utcTime } from "@mishap/results/wording/numbers";
import { printable } from "@mishap/results/wording/printable";
import { type ReactNode, useState } from "react";
import { useApi } from "../api/use-api.ts";
import { ErrorNote } from "../components/states.tsx";
import { TextBox } from "../components/text-box.tsx";

const MOST_OFFERED = 50;

/** One agent in one job. The agent is named only if the job has several, and the id is empty for no choice. */
export interface Side {
  jobId: string;
  agent: string;
}

interface JobPickerProps {
  label: string;
  blank: string;
  value: Side;
  /** What the choice is to be compared with. */
  other: Side;
  onChange(side: Side): void;
}

/** Offers only what can be compared with `other`: the newest such jobs, and any older one through its search. */
export function JobPicker({ label, blank, value, other, onChange }: JobPickerProps): ReactNode {
  const [search, setSearch] = useState<string>();
  const { data, error } = useApi("comparableJobs", [
    { with: other.jobId || undefined, search, limit: MOST_OFFERED },
  ]);
  const offered = new Map(
    data?.items.flatMap((job) =>
      job.agents.map((agent) => {
        const cases = counted(job.cases, other.jobId ? "shared case" : "case");
        const text = [jobTitle(job), agent, cases, utcTime(job.createdAt)].map(printable).join(" · ");
        return [keyOf({ jobId: job.id, agent: job.agents.length > 1 ? agent : "" }), text] as const;
      }),
    ),
  );
  offered.delete(keyOf(other));
  const isMissing = value.jobId && !offered.has(keyOf(value));
  const none = other.jobId
    ? "No other job has verdicts on these cases."
    : "No job has verdicts on fixed cases.";
  return (
    <div className="job-picker">
      <label>
        {label}
        <select value={keyOf(value)} onChange={({ target }) => onChange(JSON.parse(target.value))}>
          <option value={keyOf({ jobId: "", agent: "" })}>{blank}</option>
          {isMissing && (
            <option value={keyOf(value)}>{printable(`Job ${value.jobId} ${value.agent}`)}</option>
          )}
          {[...offered].map(([key, text]) => (
            <option key={key} value={key}>
              {text}
            </option>
          ))}
        </select>
      </label>
      {(search !== undefined || data?.next) && (
        <TextBox
          label={`${label}: search`}
          placeholder="Name, agent, suite or id"
          value={search ?? ""}
          onChange={setSearch}
        />
      )}
      {data?.next && <p className="muted">These are the newest {MOST_OFFERED}. Search for an older one.</p>}
      {data && offered.size === 0 && <p className="muted">{search ? "No such job matches." : none}</p>}
      {!data && !error && <p className="muted">Looking for jobs…</p>}
      <ErrorNote error={error} />
    </div>
  );
}

function keyOf({ jobId, agent }: Side): string {
  return JSON.stringify({ jobId, agent });
}
