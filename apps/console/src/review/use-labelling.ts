import { ignoreNotFound } from "@mishap/client/coordinator-client";
import type { Review } from "@mishap/schemas/episodes/review";
import { useMutation, useMutationState, useQueryClient } from "@tanstack/react-query";
import { client } from "../api/use-api.ts";
import { editDraft, type LabelRequest, readDraft } from "./label-drafts.ts";
import { ownLabel, planLabel } from "./plan-label.ts";

export interface Labelling {
  save(episodeId: string, request: LabelRequest): void;
  withdraw(episodeId: string, request: LabelRequest): void;
  /** The episodes with a request under way. */
  busy: string[];
}

interface Work {
  episodeId: string;
  unsaved?: LabelRequest;
  /** From the episode's labels as they are stored, to what they are afterwards. */
  run(labels: Review[]): Promise<Review[]>;
}

const mutationKey = ["labelling"];

/**
 * Requests run in the order of their keys, each on the labels that are stored by then. So nobody waits for one, and a
 * second press, a second tab or a retry after a lost answer adds no second label.
 */
export function useLabelling(): Labelling {
  const queries = useQueryClient();
  const { mutate } = useMutation({
    mutationKey,
    scope: { id: "labelling" },
    mutationFn: async ({ episodeId, run }: Work) => run((await client().reviews(episodeId)).items),
    async onSuccess(items, { episodeId }) {
      const queryKey = ["reviews", episodeId];
      await queries.cancelQueries({ queryKey });
      queries.setQueryData(queryKey, { items, next: null });
      void queries.invalidateQueries({ queryKey: ["reviewQueue"] }, { cancelRefetch: false });
    },
    onError: ({ message }, { episodeId, unsaved }) =>
      editDraft(episodeId, { unsaved, ...readDraft(episodeId), error: message }),
  });
  const busy = useMutationState({
    filters: { mutationKey, status: "pending" },
    select: ({ state }) => (state.variables as Work).episodeId,
  });
  return {
    busy,
    save(episodeId, request) {
      // Noted first, so that a label is not lost with a page that closes while it is sent.
      const unsaved = request.choice ? request : (readDraft(episodeId).unsaved ?? request);
      mutate({ episodeId, unsaved, run: (labels) => store(episodeId, labels, unsaved) });
      editDraft(episodeId, { unsaved, error: undefined });
    },
    withdraw: (episodeId, request) =>
      mutate({ episodeId, run: (labels) => withdraw(episodeId, labels, request) }),
  };
}

async function store(episodeId: string, labels: Review[], request: LabelRequest): Promise<Review[]> {
  const sent = readDraft(episodeId);
  const plan = planLabel(labels, request, sent);
  const added = plan ? [await client().review(episodeId, plan.label)] : [];
  if (plan?.replaces) await client().withdrawReview(episodeId, plan.replaces.id).catch(ignoreNotFound);
  const after = [...labels.filter((label) => label !== plan?.replaces), ...added];
  // What was entered meanwhile stays, as does a note that has no label yet.
  const { note, severity, unsaved } = readDraft(episodeId);
  const isLabelled = ownLabel(after, request) !== undefined;
  editDraft(episodeId, {
    note: isLabelled && note === sent.note ? undefined : note,
    severity: isLabelled && severity === sent.severity ? undefined : severity,
    unsaved: JSON.stringify(unsaved) === JSON.stringify(request) ? undefined : unsaved,
    error: undefined,
  });
  return after;
}

async function withdraw(episodeId: string, labels: Review[], request: LabelRequest): Promise<Review[]> {
  const own = ownLabel(labels, request);
  if (!own) return labels;
  await client().withdrawReview(episodeId, own.id);
  const after = labels.filter((label) => label !== own);
  // With no earlier label to show, the note goes back into its field.
  if (!ownLabel(after, request))
    editDraft(episodeId, { note: own.note || undefined, ...readDraft(episodeId) });
  editDraft(episodeId, { error: undefined });
  return after;
}
