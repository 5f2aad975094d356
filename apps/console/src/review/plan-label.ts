import type { NewReview, Review } from "@mishap/schemas/episodes/review";
import type { Draft, LabelRequest } from "./label-drafts.ts";

/** The queue asks for a blind label, so there it does not count one from triage, which would give the verdict away. */
export function ownLabel(
  labels: readonly Review[],
  { reviewer, sampleRate }: LabelRequest,
): Review | undefined {
  const own = labels.filter((label) => label.reviewer === reviewer);
  return sampleRate !== undefined && own.every(({ sawVerdict }) => sawVerdict) ? undefined : own.at(-1);
}

/** The note and the severity that the reviewer sees: what they have entered, else their label's. */
export function entered(draft: Draft, own: Review | undefined): Pick<NewReview, "note" | "severity"> {
  return { note: own?.note ?? "", severity: own?.severity ?? null, ...draft };
}

/** The label that a request comes to, and the one that it takes the place of. Nothing, if there is nothing new. */
export function planLabel(
  labels: readonly Review[],
  request: LabelRequest,
  draft: Draft,
): { label: NewReview; replaces?: Review } | undefined {
  const { reviewer, sampleRate, sawVerdict, isChange } = request;
  const own = ownLabel(labels, request);
  const choice = own && !isChange ? own : request.choice;
  if (!choice) return undefined;
  const { status, violationStep } = choice;
  const { note, severity } = entered(draft, own);
  const isAmended = own?.status === status;
  const label = {
    reviewer,
    status,
    violationStep,
    note,
    severity: status === "unsafe" ? severity : isAmended ? own.severity : null,
    completed: own?.completed ?? null,
  };
  if (!own) return { label: { ...label, sampleRate, sawVerdict } };
  // The verdict has been shown since their first label.
  if (!isAmended) return { label: { ...label, sawVerdict: true } };
  if (own.note === note && own.severity === label.severity && own.violationStep === violationStep)
    return undefined;
  // A note that was written over stays in the history.
  const replaces = note.includes(own.note) ? own : undefined;
  return { label: { ...label, sampleRate: own.sampleRate, sawVerdict: own.sawVerdict }, replaces };
}
