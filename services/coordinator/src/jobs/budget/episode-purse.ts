import type { Role } from "@mishap/schemas/common/model";
import type { Grant } from "@mishap/schemas/subjects/coordinator";
import { endAttempts } from "../../engine/dispatch/end-attempts.ts";
import type { Purse } from "../../engine/money/open-reservations.ts";
import type { Call } from "../../store/calls/claims.ts";
import { admit, type LargestRequests } from "../../store/money/admissions.ts";
import type { NewReservation } from "../../store/money/reservations.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { episodeCalls } from "../episode-calls.ts";
import { GRANTED, Ledger, type Ruling } from "./ledger.ts";

/** Ends the attempt here and now. Left to the worker's report, its pause could undo a `resume` made meanwhile. */
export async function turnAway(
  job: LockedJob,
  call: Call,
  reason: string,
  status: "blocked" | "postponed" = "blocked",
): Promise<Grant> {
  await endAttempts(job, episodeCalls, [{ call, ending: { status, reason } }]);
  return { status: "blocked", reason };
}

function holdsDesktop(role: Role): boolean {
  return role === "agent" || role === "user";
}

/** Puts each request before the ledger, as a step of an episode, as its judging, or as neither. */
export class EpisodePurse implements Purse {
  readonly #job: LockedJob;
  /** Granted, and not in the database yet. */
  readonly #opened: NewReservation[] = [];
  /** Those that were refused count too, or the episode would be admitted again, only to stop at the same place. */
  readonly #sizes: LargestRequests[] = [];
  #ledger: Ledger | undefined;

  constructor(job: LockedJob) {
    this.#job = job;
  }

  async decide(request: NewReservation): Promise<Grant> {
    const { model, maxUsd, role, call } = request;
    const ledger = maxUsd === 0 ? undefined : await this.#read();
    if (!ledger) return GRANTED;
    if (maxUsd === null)
      return this.#refuse(request, "blocked", `${model} has no price, so the budget cannot be kept`);

    const ruling = await this.#rule(ledger, request, maxUsd);
    if (ruling.status !== "shortfall") return ruling;
    // The desktop is given up at once, but the job pauses only when the other episodes have their verdicts.
    const othersGoOn = holdsDesktop(role) && ledger.begun.some(({ episodeId }) => episodeId !== call.account);
    return this.#refuse(request, othersGoOn ? "postponed" : "blocked", ruling.reason);
  }

  noteOpened(request: NewReservation): void {
    this.#opened.push(request);
    this.#ledger?.noteReservation(request.call.account, request.maxUsd ?? 0);
  }

  async save(): Promise<void> {
    await admit(this.#job, this.#sizes.splice(0));
    this.#ledger = undefined;
  }

  async #rule(ledger: Ledger, { role, call }: NewReservation, usd: number): Promise<Ruling> {
    const episodeId = call.account;
    if (episodeId === null || (!holdsDesktop(role) && role !== "summarizer" && role !== "judge"))
      return ledger.mayAsk(usd);
    if (holdsDesktop(role)) {
      this.#sizes.push({ episodeId, agentRequestUsd: usd, judgeRequestUsd: 0 });
      return ledger.mayStep(episodeId, usd);
    }
    const size = { episodeId, agentRequestUsd: 0, judgeRequestUsd: usd };
    if (ledger.begun.some((each) => each.episodeId === episodeId)) {
      this.#sizes.push(size);
      return ledger.mayJudge(usd);
    }
    const ruling = await ledger.mayBeginJudging(usd);
    if (ruling.status === "granted") {
      this.#sizes.push(size);
      await this.save();
    }
    return ruling;
  }

  async #refuse({ call }: NewReservation, status: "blocked" | "postponed", reason: string): Promise<Grant> {
    const grant = await turnAway(this.#job, call, reason, status);
    await this.save();
    return grant;
  }

  async #read(): Promise<Ledger | undefined> {
    if (this.#ledger) return this.#ledger;
    this.#ledger = await Ledger.read(this.#job);
    for (const { call, maxUsd } of this.#opened) this.#ledger?.noteReservation(call.account, maxUsd ?? 0);
    return this.#ledger;
  }
}
