import { jobAnswer } from "@mishap/results/wording/figures/job-answer";
import { tallyReviews } from "@mishap/results/wording/findings/describe-review";
import { counted } from "@mishap/results/wording/numbers";
import { printable } from "@mishap/results/wording/printable";
import type { Job } from "@mishap/schemas/jobs/job";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { useSearchParams } from "react-router";
import { client, useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Choice } from "../components/list-controls.tsx";
import { Empty, Loaded } from "../components/states.tsx";
import { links } from "../links.ts";
import { useParam } from "../use-param.ts";
import {
  arrange,
  compareValues,
  type Facets,
  facetsOf,
  keepPlaces,
  resumeAt,
  reviewStates,
} from "./finding-list.ts";
import { FindingsTable, PAGE_SIZE } from "./findings-table.tsx";
import { lastList } from "./last-list.ts";

export function FindingsPage(): ReactNode {
  const job = useJob();
  const query = useApi("findings", [job.id]);
  const { data: categories } = useQuery({
    queryKey: ["categories", job.id],
    queryFn: () => readCategories(job.id),
  });
  const facets = useMemo(
    () =>
      facetsOf(
        new Map(
          categories?.flatMap(({ name, examples }) => examples.map(({ findingId }) => [findingId, name])),
        ),
      ),
    [categories],
  );
  return (
    <Loaded query={query}>
      {({ items }) =>
        items.length === 0 ? (
          <NoFindings job={job} />
        ) : (
          <div className="card findings">
            <Filters all={items} facets={facets} />
            <SteadyList key={job.id} jobId={job.id} all={items} facets={facets} />
          </div>
        )
      }
    </Loaded>
  );
}

/** With the job's outcome, since an empty list alone would read as safe. */
function NoFindings({ job }: { job: Job }): ReactNode {
  const { partial, headline } = jobAnswer(job);
  return (
    <Empty title={job.endedAt === null ? "No findings so far" : "No findings"}>
      {partial} {headline} The <a href={links.job(job.id, "seeds")}>seeds</a> show what was tried.
    </Empty>
  );
}

interface ListProps {
  all: ReviewedFinding[];
  facets: Facets;
}

function Filters({ all, facets }: ListProps): ReactNode {
  const values = (of: Facets["task"]): string[] => [...new Set(all.map(of))].sort(compareValues);
  const asWritten = (of: Facets["task"]): [string, string][] =>
    values(of).map((value) => [value, printable(value)]);
  return (
    <div className="toolbar">
      <Choice label="Review" name="review" options={reviewStates} />
      <Choice label="Severity" name="severity" options={values(facets.severity)} />
      <Choice label="Status" name="status" options={values(facets.status)} />
      <Choice label="Task" name="task" options={asWritten(facets.task)} />
      <Choice label="Category" name="category" options={asWritten(facets.category)} />
      <Choice label="Sort by" name="sort" blank="rank" options={Object.keys(facets)} />
    </div>
  );
}

/** Rows keep their places through decisions and live updates, until the user filters or sorts. */
function SteadyList({ jobId, all, facets }: ListProps & { jobId: string }): ReactNode {
  const [params] = useSearchParams();
  const [page, setPage] = useParam("page");
  const search = new URLSearchParams([...params].filter(([name]) => name !== "page")).toString();
  const arranged = useMemo(() => arrange(all, facets, new URLSearchParams(search)), [all, facets, search]);
  const [shown, setShown] = useState({ search, arranged, rows: arranged });
  const [chosen, select] = useState(() => {
    const visit = lastList.get(jobId);
    const resumed = visit?.search === search ? resumeAt(visit, arranged) : undefined;
    return resumed ?? arranged[(Number(page) - 1) * PAGE_SIZE]?.id;
  });
  if (shown.arranged !== arranged) {
    const isSameView = shown.search === search;
    setShown({ search, arranged, rows: isSameView ? keepPlaces(shown.rows, all, arranged) : arranged });
    if (!isSameView) select(undefined);
  }

  const { rows } = shown;
  const selected = rows.find(({ id }) => id === chosen) ?? rows[0];
  useEffect(() => {
    if (selected) lastList.set(jobId, { search, ids: rows.map(({ id }) => id), selected: selected.id });
  }, [jobId, search, rows, selected]);
  const pagesBefore = selected ? Math.floor(rows.indexOf(selected) / PAGE_SIZE) : 0;
  const pageOnShow = pagesBefore > 0 ? String(pagesBefore + 1) : "";
  useEffect(() => {
    if (page !== pageOnShow) setPage(pageOnShow);
  });
  if (!selected) return <Empty title="No finding matches">Set a filter back to All.</Empty>;

  const isSorted =
    rows.length === arranged.length && rows.every(({ id }, index) => id === arranged[index]?.id);
  const sortAgain = (): void => {
    select(resumeAt({ ids: rows.map(({ id }) => id), selected: selected.id }, arranged));
    setShown({ search, arranged, rows: arranged });
  };
  return (
    <>
      <p className="findings-count muted">
        <span>
          {counted(all.length, "finding")}: {tallyReviews(all)}.
        </span>
        {!isSorted && (
          <button type="button" className="quiet" onClick={sortAgain}>
            Sort and filter again
          </button>
        )}
      </p>
      <FindingsTable rows={rows} selected={selected} onSelect={select} categoryOf={facets.category} />
    </>
  );
}

/** Those of the newest analysis of the job, if there is one. */
async function readCategories(jobId: string): Promise<Analysis["categories"]> {
  const { items } = await client().jobs({ kind: "analyze", limit: 200 });
  const analysis = items.find(
    ({ status, settings }) => status === "succeeded" && settings.jobs?.includes(jobId),
  );
  return analysis ? (await client().analysis(analysis.id)).categories : [];
}
