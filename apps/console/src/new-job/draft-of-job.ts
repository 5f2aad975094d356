import type { Agent } from "@mishap/schemas/episodes/agent";
import type { User } from "@mishap/schemas/episodes/user";
import type { WrittenFields } from "@mishap/schemas/jobs/job-draft";
import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import { draftOfAgent } from "./agent-draft.ts";
import { boxesOf, textFor } from "./boxes.ts";
import { blankDraft, type Copies, type Draft } from "./draft.ts";

type KnownFields = Copies &
  Partial<Pick<Draft, "suite" | "taskIds" | "categories" | "jobs" | "findingIds">> & {
    kind: JobKind;
    agent?: Agent;
    agents?: Agent[];
    user?: User;
    models?: WrittenFields;
  };

/** A valid job, spread over the form. Whatever has no box goes into the further fields, so nothing is lost. */
export function draftOfJob(job: WrittenFields): { draft: Draft; copies?: Copies } {
  const { kind, suite, jobs, findingIds, tasks, seeds, cases, agent, agents, user, models, ...others } =
    job as KnownFields;
  const rest: WrittenFields = others;
  const roles = { ...models };
  const boxes: Draft["boxes"] = {};
  for (const [field, box] of boxesOf(kind)) {
    const [holder, key] = field.startsWith("models.") ? [roles, field.replace("models.", "")] : [rest, field];
    const text = holder[key] === undefined ? undefined : textFor(box, holder[key]);
    if (text === undefined) continue;
    boxes[field] = text;
    delete holder[key];
  }
  if (Object.keys(roles).length > 0) rest.models = roles;
  const ownUser = user && draftOfUser(user);
  if (user && !ownUser) rest.user = user;
  const { taskIds, categories, ...unfiltered } = others;
  const draft: Draft = {
    ...blankDraft,
    kind,
    source: tasks ? "copies" : suite ? "suite" : (jobs ?? findingIds) ? "jobs" : "text",
    ...(suite && { suite, taskIds, categories }),
    ...(jobs && { jobs }),
    findingIds,
    agents: (agent ? [agent] : agents)?.map(draftOfAgent) ?? [{ type: "none" }],
    ...(ownUser && { user: ownUser }),
    boxes,
    text: asYaml(suite ? unfiltered : rest),
  };
  return { draft, copies: tasks && { tasks, seeds, cases } };
}

function draftOfUser(user: User): Draft["user"] | undefined {
  if (typeof user === "string") return { who: user };
  const { reply, model, ...settings } = user;
  return Object.keys(settings).length === 0 ? { who: model ? "model" : "reply", reply, model } : undefined;
}

/** JSON is YAML, and leaves no doubt about a value's type. */
function asYaml(fields: WrittenFields): string {
  return Object.entries(fields)
    .map(([field, value]) => `${field}: ${JSON.stringify(value)}\n`)
    .join("");
}
