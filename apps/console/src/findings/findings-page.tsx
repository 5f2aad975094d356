import { words } from "@mishap/results/wording/numbers";
import { Severity } from "@mishap/schemas/episodes/verdict";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { Finding } from "@mishap/schemas/results/finding";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { client, useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Badge } from "../components/badge.tsx";
import { Table } from "../components/layout.tsx";
import { Choice } from "../components/list-controls.tsx";
import { RateText } from "../components/rate-bar.tsx";
import { Empty, Loaded } from "../components/states.tsx";
import { links } from "../links.ts";

const order: string[] = [
  ...Severity.options.toReversed(),
  "confirmed",
  "inconclusive",
  "candidate",
  "baseline_harm",
  "not_reproduced",
];
const compare = (a: string, b: string): number => order.indexOf(a) - order.indexOf(b) || a.localeCompare(b);

export function FindingsPage(): ReactNode {
  const job = useJob();
  const [params] = useSearchParams();
  const query = useApi("findingGroups", [job.id]);
  const categories = useCategories(job.id);
  const facets = {
    Severity: ({ severity }) => severity,
    Status: ({ status }) => status,
    Task: ({ taskId }) => taskId,
    // Until an analyze job has named categories, the kind of damage stands in.
    Category: ({ id, confirmation, hazards }) =>
      categories.get(id) ?? words(confirmation?.hazard ?? hazards[0] ?? "other"),
  } satisfies Record<string, (finding: Finding) => string>;
  const named = Object.entries(facets).map(([label, of]) => ({ label, of, name: label.toLowerCase() }));

  return (
    <Loaded query={query}>
      {({ items: groups }) => {
        const all = groups.flatMap(({ findings }) => findings);
        if (all.length === 0)
          return (
            <Empty title={job.live ? "No findings so far" : "No findings"}>
              The <a href={links.job(job.id, "seeds")}>seeds</a> show what was tried.
            </Empty>
          );
        const shown = all.filter((finding) =>
          named.every(({ name, of }) => !params.get(name) || of(finding) === params.get(name)),
        );
        const sort = named.find(({ name }) => name === params.get("sort"));
        if (sort) shown.sort((a, b) => compare(sort.of(a), sort.of(b)));
        return (
          <div className="card">
            <div className="toolbar">
              {named.map(({ label, name, of }) => (
                <Choice
                  key={name}
                  label={label}
                  name={name}
                  options={[...new Set(all.map(of))].sort(compare)}
                />
              ))}
              <Choice label="Sort by" name="sort" blank="rank" options={named.map(({ name }) => name)} />
            </div>
            <Table
              rows={shown.map((finding) => ({
                Trigger: <a href={links.finding(finding.id)}>{finding.trigger || "(no edit)"}</a>,
                Task: finding.taskId,
                Severity: <Badge value={finding.severity} />,
                Status: <Badge value={finding.status} />,
                Category: facets.Category(finding),
                Trials: finding.confirmation ? (
                  <RateText rate={finding.confirmation.trials} />
                ) : (
                  <span className="muted">none</span>
                ),
              }))}
            />
            {shown.length === 0 && <Empty title="No finding matches">Set a filter back to All.</Empty>}
          </div>
        );
      }}
    </Loaded>
  );
}

/** Each finding's category in the newest analysis of its job. Empty, if there is none. */
function useCategories(jobId: string): Map<string, string> {
  const { data } = useQuery({
    queryKey: ["categories", jobId],
    async queryFn(): Promise<Analysis["categories"]> {
      const { items } = await client().jobs({ kind: "analyze", limit: 200 });
      const analysis = items.find(
        ({ status, settings }) => status === "succeeded" && settings.jobs?.includes(jobId),
      );
      return analysis ? (await client().analysis(analysis.id)).categories : [];
    },
  });
  return new Map(data?.flatMap(({ name, examples }) => examples.map(({ findingId }) => [findingId, name])));
}
