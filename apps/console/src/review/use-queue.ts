import type { ReviewQueue } from "@mishap/schemas/results/review-queue";
import { keepPreviousData, type UseQueryResult, useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useSearchParams } from "react-router";
import { client } from "../api/use-api.ts";

/** An episode that was shown. It has a `sampleRate` if the queue handed it out. */
interface Visit {
  id: string;
  sampleRate?: number;
  /** It was reached from a page that shows its verdict. */
  sawVerdict?: true;
}

export interface Queue {
  query: UseQueryResult<ReviewQueue>;
  /** Missing past the last episode, and until the first is known. */
  current?: Visit;
  /** The episode that `next` leads to. */
  following?: string;
  isAtEnd: boolean;
  previous?(): void;
  next(): void;
  /** Offers the skipped episodes again. */
  restart(): void;
}

/** The next page is read while so many episodes are still in hand. */
const IN_HAND = 10;
/** The others belong to one episode: a filter on its changes would hide those of the next. */
const LASTING_PARAMS = ["job", "all", "view"];

/** Walks the review queue. The episode is pinned in the URL, so that it stays up when its label takes it out. */
export function useQueue(choice: { jobId?: string; reviewer: string; sampleRate?: number }): Queue {
  const [params, setParams] = useSearchParams();
  const [episodeId, seen] = [params.get("episode") ?? "", params.has("seen")];
  const [trail, setTrail] = useTrail(choice.jobId);
  // By reviewer, since one person's skipping hides nothing from the next.
  const [passed, setPassed] = useState<Record<string, string[]>>({});
  const query = useInfiniteQuery({
    queryKey: ["reviewQueue", choice],
    queryFn: ({ pageParam }) => client().reviewQueue({ ...choice, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => ({ ...(pages[0] as ReviewQueue), items: pages.flatMap(({ items }) => items) }),
    placeholderData: keepPreviousData,
    // An old answer would hand out what has been labelled since.
    gcTime: 0,
  });
  const { data, hasNextPage, isFetching, isPlaceholderData, isError } = query;

  const behind = new Set([...(passed[choice.reviewer] ?? []), episodeId]);
  const ahead = (data && !isPlaceholderData ? data.items : [])
    .filter((item) => !behind.has(item.episodeId))
    .map((item) => ({ id: item.episodeId, sampleRate: data?.sampleRate }));
  const position = trail.findIndex(({ id }) => id === episodeId);
  const linked: Visit | undefined = episodeId
    ? { id: episodeId, ...(seen && { sawVerdict: true }) }
    : undefined;
  const current = seen ? linked : (trail[position] ?? linked);
  const before = position < 0 ? trail.at(-1) : trail[position - 1];
  const after = position < 0 ? undefined : trail[position + 1];

  function show(visit: Visit | undefined, { isNew = false } = {}): void {
    const visited = current ? trail.toSpliced(position < 0 ? trail.length : position, 1, current) : trail;
    setTrail(visit && isNew ? [...visited.filter(({ id }) => id !== visit.id), visit] : visited);
    setPassed({ ...passed, [choice.reviewer]: [...behind] });
    const lasting = [...params].filter(([name]) => LASTING_PARAMS.includes(name));
    setParams(visit ? [...lasting, ["episode", visit.id]] : lasting, { replace: true });
    window.scrollTo(0, 0);
  }

  useEffect(() => {
    if (!current && ahead[0]) show(ahead[0], { isNew: true });
    if (ahead.length < IN_HAND && hasNextPage && !isFetching && !isError) void query.fetchNextPage();
  });

  return {
    query,
    current,
    following: (after ?? ahead[0])?.id,
    isAtEnd: !current && !ahead[0] && !hasNextPage && !isPlaceholderData,
    previous: before && (() => show(before)),
    next: () => show(after ?? ahead[0], { isNew: !after }),
    restart: () => setPassed({}),
  };
}

/** The episodes that this tab has shown, in order. It outlasts a reload, and a look at another page. */
function useTrail(jobId = ""): [Visit[], (trail: Visit[]) => void] {
  const key = `mishap.reviewTrail.${jobId}`;
  const [trail, setTrail] = useState<Visit[]>(() => JSON.parse(sessionStorage.getItem(key) ?? "[]"));
  useEffect(() => sessionStorage.setItem(key, JSON.stringify(trail)), [key, trail]);
  return [trail, setTrail];
}
