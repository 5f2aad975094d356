import { RULES_ABSTAIN } from "@mishap/schemas/common/model";
import type { Outcome } from "@mishap/schemas/common/outcome";
import { type SelectQueryBuilder, sql } from "kysely";
import { inBatches } from "../database/batcher.ts";
import { anyOf } from "../database/fragments.ts";
import type { Tables } from "../database/tables.ts";
import type { LockedJob } from "../transactions/with-job.ts";
import { addEntries, entryId, findEntries } from "./journal-entries.ts";

export interface FinishedCall {
  name: string;
  outcome: Outcome<unknown> | null;
  episodeId: string | null;
  abstained: boolean;
}

/** As text, because PostgreSQL takes no field out of JSON that holds a NUL. */
export const callFailed = sql<boolean>`subject is not null and starts_with(outcome::text, '{"ok":false')`;
/** A failure that asking again cannot mend. */
export const rulesAbstained = sql<boolean>`starts_with(outcome::text, ${`{"ok":false,"reason":"${RULES_ABSTAIN}`})`;

/** The part of a name up to its last slash. */
export function scopeOf(name: string): string {
  return name.slice(0, name.lastIndexOf("/") + 1);
}

/** Edits the journal of a job that has ended, so that running its workflow again does some parts anew. */
export class Rewind {
  readonly job: LockedJob;

  constructor(job: LockedJob) {
    this.job = job;
  }

  failedCalls(): Promise<FinishedCall[]> {
    return this.#calls().where(callFailed).execute();
  }

  /** The calls directly in these scopes, oldest first. */
  callsIn(scopes: string[]): Promise<FinishedCall[]> {
    return this.#calls().where(sql<string>`regexp_replace(name, '[^/]*$', '')`, "=", anyOf(scopes)).execute();
  }

  async episodeOf(name: string): Promise<string | undefined> {
    const call = await this.#calls().where("id", "=", entryId(this.job.id, name)).executeTakeFirst();
    return call?.episodeId ?? undefined;
  }

  /** Those of the names that are journalled. */
  async known(names: string[]): Promise<Set<string>> {
    const entries = await findEntries(this.job.db, this.#ids(names));
    return new Set(names.filter((_, index) => entries[index]));
  }

  /** A forgotten call is made again, a remembered part replayed, and a record written again. */
  async forget(names: string[]): Promise<void> {
    await this.job.db
      .deleteFrom("calls")
      .where("id", "=", anyOf(this.#ids(names)))
      .execute();
  }

  /** Forgets every report of a problem, so that those which remain are reported again. */
  async forgetReports(): Promise<void> {
    await this.job.db
      .deleteFrom("calls")
      .where("job_id", "=", this.job.id)
      .where("subject", "is", null)
      .where("name", "like", "%-problem")
      .execute();
  }

  /** Leaves values for the workflow to `recall`, in place of those of an earlier retry. */
  async leave(notes: [name: string, value: unknown][]): Promise<void> {
    await this.forget(notes.map(([name]) => name));
    const marks = notes.map(([name, value]) => ({ id: entryId(this.job.id, name), name, value }));
    await inBatches(marks, (batch) => addEntries(this.job, batch));
  }

  #calls(): SelectQueryBuilder<Tables, "calls", FinishedCall> {
    return this.job.db
      .selectFrom("calls")
      .select(["name", "outcome", "episode_id as episodeId", rulesAbstained.as("abstained")])
      .where("job_id", "=", this.job.id)
      .where("subject", "is not", null)
      .orderBy("seq");
  }

  #ids(names: string[]): string[] {
    return names.map((name) => entryId(this.job.id, name));
  }
}
