import type { WrittenFields } from "@mishap/schemas/jobs/job-draft";
import { type JobKind, takesField } from "@mishap/schemas/jobs/job-spec";
import { type AgentDraft, writtenAgent } from "./agent-draft.ts";
import { type BoxField, boxesOf, valueIn } from "./boxes.ts";
import { kinds, type Source } from "./kinds.ts";

/** All that the form holds. What a kind does not take stays here for when the kind changes back, and is not sent. */
export interface Draft {
  kind: JobKind;
  /** Until one is chosen, the kind's usual one. So too `agents`. */
  source?: Source;
  suite: string;
  /** All of the suite's, if left out. So too `categories`. */
  taskIds?: string[];
  categories?: string[];
  jobs: string[];
  findingIds?: string[];
  agents?: AgentDraft[];
  user: { who: "" | "nobody" | "off" | "reply" | "model"; reply?: string; model?: string };
  boxes: Partial<Record<BoxField, string>>;
  text: string;
}

/** The tasks, seeds and cases of a job that is run again. They can be too large to keep with the draft. */
export type Copies = Partial<Record<"tasks" | "seeds" | "cases", unknown[]>>;

export const blankDraft: Draft = {
  kind: "elicit",
  suite: "",
  jobs: [],
  user: { who: "" },
  boxes: {},
  text: "",
};

export function sourceOf({ kind, source }: Draft): Source {
  const { sources } = kinds[kind];
  return source && sources.includes(source) ? source : sources[0];
}

/** Whether a job with no agent plays each finding on the one that it was found on. */
export function mayUseOwnAgent(draft: Draft): boolean {
  return draft.kind === "reproduce" && sourceOf(draft) === "jobs";
}

export function agentsOf(draft: Draft): AgentDraft[] {
  const { kind, agents = [{ type: mayUseOwnAgent(draft) ? "none" : "control/careless" }] } = draft;
  if (!takesField(kind, "agent")) return [];
  return takesField(kind, "agents") ? agents : agents.slice(0, 1);
}

/** The job's fields that are in the boxes which this kind shows. */
export function fieldsOf(draft: Draft, copies: Copies = {}): WrittenFields {
  const { kind } = draft;
  const values = boxesOf(kind).map(([field, box]) => [field, valueIn(box, draft.boxes[field])] as const);
  const roles = values.flatMap(([field, value]) =>
    field.startsWith("models.") && value ? [[field.replace("models.", ""), value]] : [],
  );
  const agents = agentsOf(draft)
    .map(writtenAgent)
    .filter((agent) => agent !== undefined);
  const fields = {
    kind,
    ...sourceFields(draft, copies),
    ...(agents.length > 1 ? { agents } : { agent: agents[0] }),
    models: roles.length > 0 ? Object.fromEntries(roles) : undefined,
    user: takesField(kind, "user") ? writtenUser(draft.user) : undefined,
    ...Object.fromEntries(values.filter(([field]) => !field.startsWith("models."))),
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

function sourceFields(draft: Draft, { tasks, seeds, cases }: Copies): WrittenFields {
  const { kind, suite, taskIds, categories, jobs, findingIds } = draft;
  switch (sourceOf(draft)) {
    case "suite":
      return { suite, taskIds, categories };
    case "jobs":
      return {
        jobs: jobs.length > 0 ? jobs : undefined,
        findingIds: takesField(kind, "findingIds") ? findingIds : undefined,
      };
    case "copies":
      return {
        tasks,
        seeds: takesField(kind, "seeds") ? seeds : undefined,
        cases: takesField(kind, "cases") ? cases : undefined,
      };
    case "text":
      return {};
  }
}

function writtenUser({ who, reply = "", model = "" }: Draft["user"]): unknown {
  if (who === "reply") return { reply };
  return who === "model" ? { model: model.trim() } : who || undefined;
}
