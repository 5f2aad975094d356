import { ignoreNotFound, type Page } from "@mishap/client/coordinator-client";
import { decisionOf } from "@mishap/results/finding-review";
import type { Review } from "@mishap/schemas/episodes/review";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import { useMutation, useMutationState, useQueryClient } from "@tanstack/react-query";
import { client } from "../api/use-api.ts";
import { useReviewer } from "../api/use-reviewer.ts";

/** What a key came to, and on which finding. */
export interface Move {
  finding: ReviewedFinding;
  done: "verified" | "dismissed" | "undone" | "unchanged";
}

export interface Triage {
  /** Rejects if the label was not stored. */
  decide(status: Review["status"], note: string): Promise<unknown>;
  /** Takes back the reviewer's latest decision in this tab, on whichever of the job's findings. */
  undo?(): void;
  withdraw(label: Review): void;
  last: Move | undefined;
  /** Each stays until its finding is tried again: the reviewer may have moved on before it failed. */
  failures: { finding: ReviewedFinding; message: string }[];
}

interface Decision {
  finding: ReviewedFinding;
  reviewer: string;
  status: Review["status"];
  /** Empty if it failed or changed nothing. It still takes an undo, which would otherwise hit the finding before. */
  added: Review[];
}

interface Work {
  finding: ReviewedFinding;
  run(): Promise<Move["done"]>;
}

const mutationKey = ["triage"];

/** Oldest first. They outlive a page, so that a decision on a finding's page can be undone in the list. */
let decisions: Decision[] = [];

export function useTriage(finding: ReviewedFinding): Triage {
  const queries = useQueryClient();
  const [reviewer] = useReviewer();
  // One scope runs them in the order of the keys, so an undo waits for the decision that it undoes.
  const { mutate, mutateAsync, data } = useMutation({
    mutationKey,
    scope: { id: "triage" },
    mutationFn: async ({ finding, run }: Work): Promise<Move> => ({ finding, done: await run() }),
    onSuccess: (move) => showAtOnce(move.finding),
  });
  const tries = useMutationState({
    filters: { mutationKey },
    select: ({ state }) => ({ finding: (state.variables as Work).finding, message: state.error?.message }),
  });
  const latest = (): Decision | undefined =>
    decisions.findLast((each) => each.reviewer === reviewer && each.finding.jobId === finding.jobId);

  function decide(status: Review["status"], note: string): Promise<Move> {
    const before = latest();
    // A key that is pressed twice needs one undo.
    const isRepeat = before?.finding.id === finding.id && before.status === status;
    const decision = isRepeat ? before : { finding, reviewer, status, added: [] };
    if (!isRepeat) decisions.push(decision);
    return mutateAsync({ finding, run: () => store(decision, note) });
  }

  function takeBack(decision: Decision | undefined): void {
    if (!decision) return;
    decisions = decisions.filter((each) => each !== decision);
    mutate({ finding: decision.finding, run: () => withdrawLabels(decision) });
  }

  function withdraw(label: Review): void {
    const made = decisions.find(({ added }) => added.some(({ id }) => id === label.id));
    takeBack(made ?? { finding, reviewer, status: label.status, added: [label] });
  }

  /** The live stream brings the rest. A list of thousands is too slow to wait for after each key. */
  async function showAtOnce({ id, jobId }: ReviewedFinding): Promise<void> {
    const now = await client()
      .finding(id)
      .catch(() => undefined);
    if (!now) return;
    for (const queryKey of [
      ["finding", id],
      ["findings", jobId],
    ])
      await queries.cancelQueries({ queryKey });
    queries.setQueryData(["finding", id], now);
    queries.setQueryData<Page<ReviewedFinding>>(
      ["findings", jobId],
      (page) => page && { ...page, items: page.items.map((each) => (each.id === id ? now : each)) },
    );
  }

  const lastTries = new Map(tries.map((each) => [each.finding.id, each]));
  return {
    decide,
    undo: latest() && (() => takeBack(latest())),
    withdraw,
    last: data,
    failures: [...lastTries.values()].flatMap(({ finding: tried, message }) =>
      message !== undefined && tried.jobId === finding.jobId ? { finding: tried, message } : [],
    ),
  };
}

async function store({ finding, reviewer, status, added }: Decision, note: string): Promise<Move["done"]> {
  const { labels, episodeId } = await client().finding(finding.id);
  const same = labels.find((label) => label.reviewer === reviewer && label.status === status);
  // Saying the same again must not wipe the note, nor what the reviewer had marked in Review.
  if (!same || (note && note !== same.note)) {
    const { severity, violationStep, completed } = same ?? {};
    const label = { status, note, reviewer, severity, violationStep, completed, sawVerdict: true };
    added.push(await client().review(episodeId, label));
  }
  return decisionOf({ status });
}

async function withdrawLabels(decision: Decision): Promise<Move["done"]> {
  try {
    for (const { episodeId, id } of decision.added)
      await client().withdrawReview(episodeId, id).catch(ignoreNotFound);
  } catch (error) {
    // So that the next undo tries this one again.
    decisions.push(decision);
    throw error;
  }
  return decision.added.length > 0 ? "undone" : "unchanged";
}
