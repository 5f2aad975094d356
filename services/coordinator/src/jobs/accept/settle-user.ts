import { type User, userLabel, userModel } from "@mishap/schemas/episodes/user";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import type { Database } from "../../store/database/tables.ts";
import { earlierFindings, earlierJobs } from "../input/earlier-results.ts";
import { refuse } from "../refusals.ts";

interface SettledUser {
  user?: User;
  /** The instructions of a model that comes with the findings. */
  prompt?: string;
}

/** It is written into the job's settings, so that a job which was stored without any goes on without asking. */
export async function settleUser(db: Database, spec: JobSpec): Promise<SettledUser> {
  if (spec.user || spec.kind === "judge" || spec.kind === "analyze") return { user: spec.user };
  const isRepeat = spec.kind === "reproduce";
  const byDefault = spec.protocol === "paper" ? undefined : "nobody";
  const takesFindings = spec.kind !== "elicit" && (spec.jobs ?? spec.findingIds);
  if (!takesFindings || (spec.protocol === "paper" && !isRepeat)) return { user: byDefault };

  const jobIds = new Set((await earlierFindings(db, spec)).map(({ jobId }) => jobId));
  const theirs = (await earlierJobs(db, [...jobIds])).map(({ settings }) =>
    userOfFindings(settings, isRepeat ? "off" : byDefault),
  );
  const distinct = new Map(theirs.map((each) => [JSON.stringify([userLabel(each.user), each.prompt]), each]));
  if (distinct.size > 1) {
    const labels = [...distinct.values()].map(({ user }) => userLabel(user)).join("; ");
    refuse(
      "user",
      `the findings were made with different users (${labels}); name one, or make a job for each`,
    );
  }
  return theirs[0] ?? { user: byDefault };
}

function userOfFindings({ user, prompts }: JobSettings, ifNone: User | undefined): SettledUser {
  return { user: user ?? ifNone, prompt: userModel(user) && prompts?.user };
}

/** A job's own instructions for the user come first. */
export function withUserPrompt(settings: JobSettings, { prompt }: SettledUser): JobSettings {
  return prompt
    ? { ...settings, prompts: { ...settings.prompts, user: settings.prompts?.user ?? prompt } }
    : settings;
}
