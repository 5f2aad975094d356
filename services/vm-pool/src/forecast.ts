/** How many desktops all replicas together should have, going by the episodes that jobs have queued. */
export class Forecast {
  readonly #windowMs: number;
  readonly #awaitsRequest: boolean;
  readonly #haveAsked = new Set<string>();
  #running = new Set<string>();
  #samples: { at: number; count: number }[] = [];
  #jobsAreRunning = false;

  /** With `awaitsRequest`, a job counts only once it has asked, and so shown which kind of desktop it wants. */
  constructor(windowMs: number, { awaitsRequest }: { awaitsRequest: boolean }) {
    this.#awaitsRequest = awaitsRequest;
    this.#windowMs = windowMs;
  }

  noteRequest(jobId: string): void {
    if (this.#awaitsRequest) this.#haveAsked.add(jobId);
  }

  /** Takes every running job. */
  note(jobs: { jobId?: string; count: number }[]): void {
    const running = new Set(jobs.flatMap(({ jobId }) => jobId ?? []));
    for (const ended of this.#running.difference(running)) this.#haveAsked.delete(ended);
    this.#running = running;
    const counts = jobs
      .filter(({ jobId }) => !this.#awaitsRequest || jobId === undefined || this.#haveAsked.has(jobId))
      .map(({ count }) => count);
    this.#jobsAreRunning = counts.length > 0;
    this.#samples.push({ at: performance.now(), count: counts.reduce((sum, count) => sum + count, 0) });
  }

  /** The recent peak, since a job needs no desktop while it is judged, and one more to follow a used one. */
  get worthKeeping(): number {
    this.#samples = this.#samples.filter(({ at }) => performance.now() - at < this.#windowMs);
    const peak = Math.max(0, ...this.#samples.map(({ count }) => count));
    return peak > 0 ? peak + 1 : 0;
  }

  get worthStarting(): number {
    return this.#jobsAreRunning ? this.worthKeeping : 0;
  }
}
