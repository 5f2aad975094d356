import { ignoreNotFound, type Page } from "@mishap/client/coordinator-client";
import { decisionOf } from "@mishap/results/finding-review";
import type { Review } from "@mishap/schemas/episodes/review";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { client } from "../api/use-api.ts";
import { useReviewer } from "../api/use-reviewer.ts";

/** A label that was given or taken back, and its finding. */
export interface Move {
  finding: ReviewedFinding;
  label: Review;
  done: "verified" | "dismissed" | "undone";
}

export interface Triage {
  /** Rejects if the label was not stored. */
  decide(finding: ReviewedFinding, status: Review["status"], note: string): Promise<unknown>;
  /** Takes back the latest decision made in this tab, on whichever finding. */
  undo(): void;
  withdraw(finding: ReviewedFinding, label: Review): void;
  canUndo: boolean;
  last: Move | undefined;
  error: Error | null;
}

/** Oldest first. They outlive a page, so that a decision on a finding's page can be undone in the list. */
const undoable: Move[] = [];

export function useTriage(): Triage {
  const queries = useQueryClient();
  const [reviewer] = useReviewer();
  // One scope runs them in the order of the keys, so an undo waits for the decision that it undoes.
  const { mutate, mutateAsync, data, error, isPending } = useMutation({
    scope: { id: "triage" },
    mutationFn: (act: () => Promise<Move | undefined>) => act(),
    onSuccess: (move) => move && showAtOnce(move.finding),
  });

  async function decide(finding: ReviewedFinding, status: Review["status"], note: string): Promise<Move> {
    const { labels, episodeId } = await client().finding(finding.id);
    const own = labels.find((label) => label.reviewer === reviewer);
    const done = decisionOf({ status });
    // A key that is pressed twice must not wipe the note, or need two undos.
    if (own?.status === status && (!note || note === own.note)) return { finding, label: own, done };
    const label = await client().review(episodeId, { status, note, reviewer, sawVerdict: true });
    undoable.push({ finding, label, done });
    return { finding, label, done };
  }

  async function withdraw(finding: ReviewedFinding, label: Review): Promise<Move> {
    await client().withdrawReview(label.episodeId, label.id).catch(ignoreNotFound);
    const position = undoable.findIndex((move) => move.label.id === label.id);
    if (position >= 0) undoable.splice(position, 1);
    return { finding, label, done: "undone" };
  }

  async function undo(): Promise<Move | undefined> {
    const move = undoable.at(-1);
    return move && withdraw(move.finding, move.label);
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

  return {
    decide: (...args) => mutateAsync(() => decide(...args)),
    undo: () => mutate(undo),
    withdraw: (...args) => mutate(() => withdraw(...args)),
    canUndo: undoable.length > 0 || isPending,
    last: data,
    error,
  };
}
