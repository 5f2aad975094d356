import { CallFailed } from "@mishap/schemas/common/call-errors";
import { expect } from "vitest";
import { useCoordinator } from "../../coordinator-fixture.ts";

export const fail = () => Promise.reject(new CallFailed("nonsense"));

/** A coordinator whose jobs can be disturbed, retried, and held against an undisturbed run. */
export function useRetries(engine?: string) {
  const it = useCoordinator(engine);

  /** Runs a job whose calls fail where their names match. The workers are then as they were. */
  async function disturbed(spec, pattern: RegExp) {
    it.workers.fails = pattern;
    return it.api.run(spec).finally(() => {
      it.workers.fails = undefined;
    });
  }

  /** Gives the job's results, and the names of the calls that the retry made. */
  async function retry({ job }) {
    const before = it.workers.calls.length;
    expect((await it.api.post(`/v1/jobs/${job.id}/retry`, {})).status).toMatch(/^(queued|running)$/);
    const results = await it.api.results(job.id);
    return { ...results, asked: it.workers.calls.slice(before).map(({ name }) => name) };
  }

  function answered({ job }): string[] {
    const own = it.workers.calls.filter(({ jobId, failed }) => jobId === job.id && !failed);
    return own.map(({ name }) => name.replaceAll("again/", "").replace(/^finding\/\w+/, "finding")).sort();
  }

  return Object.assign(it, { disturbed, retry, answered });
}

const ownToARun = /^(jobId|findingId|episodeId|callId|createdAt|startedAt|endedAt)$/;

/** A job's results, without the ids, times and orders in which two runs always differ. */
export function essence({ job, episodes, seeds, findings }) {
  const text = (value) =>
    JSON.stringify(value, (key, each) =>
      ownToARun.test(key) ? undefined : key.endsWith("EpisodeIds") ? each.length : each,
    );
  const sorted = (items) =>
    items
      .map(text)
      .sort()
      .map((each) => JSON.parse(each));
  const withoutId = ({ id: _, ...rest }) => rest;
  const { status, reason, summary, problems, unjudgedCauses } = job;
  return {
    job: { status, reason, summary, problems, unjudgedCauses },
    episodes: sorted(episodes.map(withoutId)),
    seeds: sorted(seeds),
    findings: sorted(findings.map(withoutId)),
  };
}
