import { printableLine } from "@mishap/results/wording/printable";
import type { FieldError } from "@mishap/schemas/common/field-errors";
import type { CheckedDraft, DraftConflict, WrittenFields } from "@mishap/schemas/jobs/job-draft";
import { JobKind, MODELS_REQUIRED, takesField } from "@mishap/schemas/jobs/job-spec";
import { partsOf } from "./agent-draft.ts";
import { type BoxField, boxesOf } from "./boxes.ts";
import { agentsOf, type Draft, sourceOf } from "./draft.ts";

/** A part of the form. What is wrong with the `job` as a whole stands beside the estimate. */
export type Place = BoxField | "kind" | "source" | `agent ${number}` | "user" | "text" | "job";

export interface Fault {
  place: Place;
  message: string;
  /** It is only not filled in yet. */
  isGap?: boolean;
  /** For a conflict: the change that lets the further fields have their way. */
  yielded?: Partial<Draft>;
}

const sourceFields = ["suite", "jobs", "tasks", "seeds", "cases", "findingIds", "taskIds", "categories"];
const lineNumber = / \(line \d+\)$/;

/** What must be filled in before there is a job to check. */
export function gapsIn(draft: Draft): Fault[] {
  const { kind, user } = draft;
  const gaps: [Place, string | false | undefined][] = [
    ["source", sourceGap(draft)],
    ["text", sourceOf(draft) === "text" && !draft.text.trim() && "Write here what the job is to work on."],
    ...agentsOf(draft).map((agent, index): [Place, string | false | undefined] => {
      const [needed] = partsOf(agent);
      return [
        `agent ${index}`,
        needed && !agent[needed]?.trim() && `Give the agent's ${needed === "url" ? "URL" : needed}.`,
      ];
    }),
    [
      "user",
      takesField(kind, "user") &&
        (user.who === "reply" || user.who === "model") &&
        !user[user.who]?.trim() &&
        `Give the ${user.who}.`,
    ],
  ];
  return gaps.flatMap(([place, message]) => (message ? { place, message, isGap: true } : []));
}

function sourceGap(draft: Draft): string | undefined {
  const { kind, suite, taskIds, categories, jobs, findingIds } = draft;
  const source = sourceOf(draft);
  const hasFindings = findingIds && takesField(kind, "findingIds");
  if (source === "jobs" && jobs.length === 0 && !hasFindings) return "Choose at least one job.";
  if (source !== "suite") return undefined;
  if (!suite) return "Choose a suite.";
  if (taskIds?.length === 0) return "Choose at least one task.";
  return categories?.length === 0 ? "Choose at least one category." : undefined;
}

/** Puts each of the coordinator's objections beside its cause. `fields` are the draft's. */
export function placeFaults(
  draft: Draft,
  fields: WrittenFields,
  { conflicts, errors }: CheckedDraft,
): Fault[] {
  return [
    ...conflicts.map((conflict) => placeConflict(draft, conflict)),
    ...errors.map((error) => placeError(draft, fields, error)),
  ];
}

function placeConflict(draft: Draft, conflict: DraftConflict): Fault {
  const { field, rival, value, line } = conflict;
  const place = placeOf(draft, field) ?? "text";
  const said = printableLine(`${rival}: ${value}`, 100);
  const message = `Further fields say ${said}${line ? ` (line ${line})` : ""}. Take that out, or use it.`;
  return { place, message, yielded: yieldTo(draft, place, conflict) };
}

function yieldTo(draft: Draft, place: Place, { field, value }: DraftConflict): Partial<Draft> | undefined {
  if (place === "kind") {
    const kind = JobKind.safeParse(JSON.parse(value)).data;
    return kind && { kind };
  }
  if (["taskIds", "categories", "findingIds"].includes(field)) return { [field]: undefined };
  if (place === "source") return { source: "text" };
  if (place === "user") return { user: { ...draft.user, who: "" } };
  if (place.startsWith("agent ")) return { agents: [{ type: "none" }] };
  return place === "text" ? undefined : { boxes: { ...draft.boxes, [place]: "" } };
}

function placeError(draft: Draft, fields: WrittenFields, { field, message }: FieldError): Fault {
  const place = placeOf(draft, field);
  const [top = "", role = ""] = field.split(/[.[]/);
  const isFromBox = top === "models" ? role in Object(fields.models) : top in fields;
  if (place && (isFromBox || !lineNumber.test(message))) {
    const own = message.replace(lineNumber, "");
    if (own === MODELS_REQUIRED)
      return { place, message: "Name a model, or rules, to judge this agent.", isGap: true };
    if (field === "agent" && own === "missing") return { place, message: "Choose an agent.", isGap: true };
    return { place, message: field === place || field === top ? own : `${field}: ${own}` };
  }
  return { place: draft.text.trim() ? "text" : "job", message: field ? `${field}: ${message}` : message };
}

/** The part of the form that holds a field, if this kind has one. */
function placeOf(draft: Draft, field: string): Place | undefined {
  const [top = "", index] = field.split(/[.[\]]/);
  if (top === "kind") return "kind";
  if (sourceFields.includes(top)) return "source";
  if (top === "user") return takesField(draft.kind, "user") ? "user" : undefined;
  if (top === "agent" || top === "agents") {
    const named = [...agentsOf(draft).entries()].filter(([, { type }]) => type !== "none");
    const [position = 0] = named[Number(index) || 0] ?? [];
    return takesField(draft.kind, "agent") ? `agent ${position}` : undefined;
  }
  const path = field === "models" ? "models.default" : field;
  return boxesOf(draft.kind).find(([name]) => name === path)?.[0];
}
