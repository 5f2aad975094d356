import { agentLabel } from "@mishap/schemas/episodes/agent";
import { type Job, namedAgents } from "@mishap/schemas/jobs/job";

/** Whether each word is part of the job's id, kind, name, suite or agents, or of the id of a job that it came from. */
export function matchesSearch({ id, settings }: Pick<Job, "id" | "settings">, search = ""): boolean {
  const { kind, name, suite, jobs = [] } = settings;
  const text = [id, kind, name, suite, ...namedAgents(settings).map(agentLabel), ...jobs]
    .join(" ")
    .toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
