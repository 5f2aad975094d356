import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { Grant, reserve } from "@mishap/schemas/subjects/coordinator";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { endAttempts } from "../journal/end-attempts.ts";
import type { WithCall } from "../journal/open-calls.ts";
import { admit, type LargestRequests } from "./admissions.ts";
import { Ledger, type Ruling } from "./ledger.ts";

type Request = WithCall<InputOf<typeof reserve>>;

const GRANTED: Grant = { status: "granted" };
const WAIT: Grant = { status: "wait", ms: 250 };

/** Holds the requests of one transaction to the job's budget. */
export class BudgetCheck {
  readonly #job: LockedJob;
  /** Granted, and not in the database yet. */
  readonly #opened: Request[] = [];
  /** Those that were refused count too, or the episode would be admitted again, only to stop at the same place. */
  readonly #sizes: LargestRequests[] = [];
  #ledger: Ledger | undefined;

  constructor(job: LockedJob) {
    this.#job = job;
  }

  /** A request that is `blocked` has ended its call's attempt. */
  async decide(request: Request): Promise<Grant> {
    const { model, maxUsd, role, call } = request;
    const ledger = maxUsd === 0 ? undefined : await this.#read();
    if (!ledger) return GRANTED;
    if (maxUsd === null)
      return this.#refuse(request, "blocked", `${model} has no price, so the budget cannot be kept`);

    const ruling = await this.#rule(ledger, request, maxUsd);
    if (ruling.status !== "shortfall") return ruling.status === "granted" ? GRANTED : WAIT;
    // The desktop is given up at once, but the job pauses only when the other episodes have their verdicts.
    const othersGoOn =
      role === "agent" && ledger.begun.some(({ episodeId }) => episodeId !== call.episode_id);
    return this.#refuse(request, othersGoOn ? "postponed" : "blocked", ruling.reason);
  }

  noteOpened(request: Request): void {
    this.#opened.push(request);
    this.#ledger?.noteReservation(request.call.episode_id, request.maxUsd ?? 0);
  }

  /** Must come before the transaction ends. */
  async save(): Promise<void> {
    await admit(this.#job, this.#sizes.splice(0));
    this.#ledger = undefined;
  }

  async #rule(ledger: Ledger, { role, call }: Request, usd: number): Promise<Ruling> {
    const episodeId = call.episode_id;
    if (episodeId === null || (role !== "agent" && role !== "summarizer" && role !== "judge"))
      return ledger.mayAsk(usd);
    if (role === "agent") {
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

  /** The job pauses here and now. Left to the worker's report, that could undo a `resume` made meanwhile. */
  async #refuse({ call }: Request, status: "blocked" | "postponed", reason: string): Promise<Grant> {
    await endAttempts(this.#job, [{ call, ending: { status, reason } }]);
    await this.save();
    return { status: "blocked", reason };
  }

  async #read(): Promise<Ledger | undefined> {
    if (this.#ledger) return this.#ledger;
    this.#ledger = await Ledger.read(this.#job);
    for (const { call, maxUsd } of this.#opened) this.#ledger?.noteReservation(call.episode_id, maxUsd ?? 0);
    return this.#ledger;
  }
}
