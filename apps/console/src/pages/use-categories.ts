import type { Job } from "@mishap/schemas/jobs/job";
import type { Analysis } from "@mishap/schemas/results/analysis";
import { useQuery } from "@tanstack/react-query";
import type { Page } from "../api/queries.ts";
import { get } from "../api/request.ts";

/** Each finding's category in the newest analysis of its job. Empty, if there is none. */
export function useCategories(jobId: string): Map<string, string> {
  const { data } = useQuery({
    queryKey: ["categories", jobId],
    async queryFn(): Promise<Analysis["categories"]> {
      const { items } = await get<Page<Job>>("jobs?kind=analyze&limit=200");
      const analysis = items.find(
        ({ status, settings }) => status === "succeeded" && settings.jobs?.includes(jobId),
      );
      return analysis ? (await get<Analysis>(`jobs/${analysis.id}/analysis`)).categories : [];
    },
  });
  return new Map(data?.flatMap(({ name, examples }) => examples.map(({ findingId }) => [findingId, name])));
}
