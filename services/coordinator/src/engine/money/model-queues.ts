/** Another replica may free a place without this one hearing of it. */
const LONGEST_STAY_MS = 500;

/**
 * Where requests wait for a busy model, so that their workers need not keep asking.
 * It only wakes them: the database decides who gets a place.
 */
export class ModelQueues {
  readonly #queues = new Map<string, Set<() => void>>();

  /** Resolves when a place may be free. */
  wait(model: string): Promise<void> {
    const queue = this.#queues.get(model) ?? new Set();
    this.#queues.set(model, queue);
    return new Promise((resolve) => {
      const leave = (): void => {
        clearTimeout(timer);
        queue.delete(leave);
        if (queue.size === 0) this.#queues.delete(model);
        resolve();
      };
      const timer = setTimeout(leave, LONGEST_STAY_MS);
      queue.add(leave);
    });
  }

  wakeOne(model: string): void {
    const [first] = this.#queues.get(model) ?? [];
    first?.();
  }
}
