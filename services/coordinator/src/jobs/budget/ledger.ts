import type { Grant } from "@mishap/schemas/subjects/coordinator";
import { sum } from "@mishap/stats/arithmetic";
import {
  type Admission,
  type Applicant,
  queuedBehindWaiters,
  readAdmissions,
} from "../../store/money/admissions.ts";
import { reservedUsd } from "../../store/money/reservations.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { assumedEpisodeCosts } from "../estimate/assumed-costs.ts";
import { dollars, upToCents } from "../estimate/dollars.ts";
import {
  type Company,
  forecastEpisode,
  leastStillToPlayUsd,
  type Need,
  roomFor,
} from "../estimate/forecast.ts";

/** `wait` is given only while something is moving that may make room. Otherwise there is a `shortfall`. */
export type Ruling = Extract<Grant, { status: "granted" | "wait" }> | { status: "shortfall"; reason: string };

export const GRANTED = { status: "granted" } as const;
export const WAIT = { status: "wait", ms: 250 } as const;
const NO_NEED: Need = { playUsd: 0, judgingUsd: 0, agentRequestUsd: 0, judgeRequestUsd: 0 };

/**
 * A job's budget at one moment, and who may have what is left of it: episodes that only lack their verdict, then
 * those on desktops from the oldest on, and last whatever has not begun. Nothing waits for what comes after it in
 * that order, so no two can wait for each other.
 */
export class Ledger {
  readonly #job: LockedJob;
  readonly #budgetUsd: number;
  readonly #admissions: Admission[];
  readonly #forecasts = new Map<string, Need>();
  #openUsd: number;

  private constructor(job: LockedJob, budgetUsd: number, admissions: Admission[], openUsd: number) {
    this.#job = job;
    this.#budgetUsd = budgetUsd;
    this.#admissions = admissions;
    this.#openUsd = openUsd;
  }

  /** A job with no budget has none. */
  static async read(job: LockedJob): Promise<Ledger | undefined> {
    const { budgetUsd } = job.settings;
    if (budgetUsd === undefined) return undefined;
    return new Ledger(job, budgetUsd, await readAdmissions(job), await reservedUsd(job));
  }

  /** The episodes that are under way, in the order in which they are served. */
  get begun(): Admission[] {
    const { judging = [], playing = [] } = Object.groupBy(this.#admissions, ({ stage }) => stage);
    return [...judging, ...playing];
  }

  /** Whether an episode could be played and judged, after those ahead of it in line and the verdicts that are owed. */
  mayPlay(applicant: Applicant, ahead: Applicant[], owedVerdicts: number): Ruling {
    const company = this.begun.length + ahead.length > 0 ? "with others" : "alone";
    const need = this.#forecast(applicant, company);
    const earlier = [
      ...Array<Need>(owedVerdicts).fill(this.#judging()),
      ...ahead.map((each) => this.#forecast(each, company)),
    ];
    if (roomFor([need]) === 0 || this.#fitsAfter(this.begun, [...earlier, need])) return GRANTED;
    if (ahead.length > 0) return WAIT;
    return this.#waitFor(this.begun) ?? this.#shortfall("another episode with its verdict", roomFor([need]));
  }

  /** A request of the agent of an episode that is on a desktop. */
  mayStep(episodeId: string, usd: number): Ruling {
    const { begun } = this;
    const place = begun.findIndex((each) => each.episodeId === episodeId);
    const own = begun[place];
    if (usd + (own ? leastStillToPlayUsd(own, this.#alike(own)) : 0) > this.#leftUsd) {
      // It will start again from its first step.
      const again = own ? this.#forecast(own, "alone") : NO_NEED;
      const agentRequestUsd = Math.max(again.agentRequestUsd, usd);
      return this.#shortfall("an episode that has begun", roomFor([{ ...again, agentRequestUsd }]));
    }
    const ahead = this.#moving(own ? begun.slice(0, place) : begun);
    // Episodes that prove dearer than forecast finish one by one, so that they do not all stop half way.
    const givesWay = own && ahead.length > 0 && roomFor([...ahead, own].map(this.#rest)) > this.#leftUsd;
    return givesWay ? WAIT : this.#mayReserve(usd);
  }

  /** A request to judge an episode that is admitted. */
  mayJudge(usd: number): Ruling {
    return usd > this.#leftUsd ? this.#shortfall("the judge's next request", usd) : this.#mayReserve(usd);
  }

  /** The first request to judge an episode that is not admitted: another job's, or one whose verdict is retried. */
  async mayBeginJudging(usd: number): Promise<Ruling> {
    const judging = this.#judging();
    const need = { ...judging, judgeRequestUsd: Math.max(judging.judgeRequestUsd, usd) };
    const { begun } = this;
    if (this.#fitsAfter(begun, [need])) return this.#mayReserve(usd);
    const stuck = await queuedBehindWaiters(this.#job, begun);
    const awaited = begun.filter(({ episodeId }) => !stuck.has(episodeId));
    return this.#waitFor(awaited) ?? this.#shortfall("another verdict", roomFor([need]));
  }

  /** A request that is no part of an episode, which leaves what the episodes under way still need. */
  mayAsk(usd: number): Ruling {
    const { begun } = this;
    if (this.#fitsAfter(begun, [], usd)) return this.#mayReserve(usd);
    return this.#waitFor(begun) ?? this.#shortfall("the next request", usd);
  }

  /** Counts what has been granted since the ledger was read. */
  noteReservation(episodeId: string | null, usd: number): void {
    this.#openUsd += usd;
    const own = this.#admissions.find((each) => each.episodeId === episodeId);
    if (own) own.openUsd += usd;
  }

  get #leftUsd(): number {
    return this.#budgetUsd - this.#job.spentUsd;
  }

  /** The cap itself, which no forecast has a part in. */
  #mayReserve(usd: number): Ruling {
    return this.#openUsd + usd > this.#leftUsd ? WAIT : GRANTED;
  }

  #fitsAfter(begun: Admission[], needs: Need[], usd = 0): boolean {
    const othersOpenUsd = Math.max(0, this.#openUsd - sum(begun.map((each) => each.openUsd)));
    return othersOpenUsd + roomFor([...begun.map(this.#rest), ...needs]) + usd <= this.#leftUsd;
  }

  #waitFor(begun: Admission[]): Ruling | undefined {
    return this.#openUsd > 0 || this.#moving(begun).length > 0 ? WAIT : undefined;
  }

  /** In a paused job, no judge is called. */
  #moving(begun: Admission[]): Admission[] {
    return this.#job.status === "paused" ? begun.filter(({ stage }) => stage === "playing") : begun;
  }

  /** What an episode that is under way still needs. */
  readonly #rest = (admission: Admission): Need => {
    const need = this.#forecast(admission, "with others");
    const isPlaying = admission.stage === "playing";
    return {
      playUsd: isPlaying ? need.playUsd - admission.playUsd : 0,
      agentRequestUsd: isPlaying ? need.agentRequestUsd : 0,
      judgingUsd: need.judgingUsd - admission.judgingUsd,
      judgeRequestUsd: need.judgeRequestUsd,
    };
  };

  #judging(): Need {
    const { settings } = this.#job;
    const need = forecastEpisode(assumedEpisodeCosts(settings), settings.maxSteps, this.#admissions, "alone");
    return { ...need, playUsd: 0, agentRequestUsd: 0 };
  }

  #forecast(episode: Applicant, company: Company): Need {
    const key = `${episode.agentKey} ${company}`;
    const { settings } = this.#job;
    const forecast =
      this.#forecasts.get(key) ??
      forecastEpisode(
        assumedEpisodeCosts(settings, episode.agent),
        settings.maxSteps,
        this.#alike(episode),
        company,
      );
    this.#forecasts.set(key, forecast);
    return forecast;
  }

  #alike({ agentKey }: Applicant): Admission[] {
    return this.#admissions.filter((each) => each.agentKey === agentKey);
  }

  #shortfall(work: string, usd: number): Ruling {
    const { spentUsd } = this.#job;
    const leastUsd = upToCents(spentUsd + usd);
    return {
      status: "shortfall",
      reason: `The budget of ${dollars(this.#budgetUsd)} has no room for ${work}: ${dollars(spentUsd)} is spent, and it needs ${dollars(usd)}. Resume with a budgetUsd of at least $${leastUsd.toFixed(2)}.`,
    };
  }
}
