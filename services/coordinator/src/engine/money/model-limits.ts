import { z } from "zod";

/** How many requests may be open at once to a model, across all jobs and replicas. */
export type ConcurrencyLimit = (model: string) => number;

const DEFAULT_LIMIT = 16;
const entry = String.raw`([^\s,]+=)?[1-9]\d*`;

/** A limit for every model, limits for named ones, or both: `16,openai/gpt-6.1-sol=4`. */
export const ConcurrencySetting = z
  .string()
  .regex(new RegExp(`^${entry}(, *${entry})*$`), "expected a list such as 16,openai/gpt-6.1-sol=4")
  .optional()
  .transform((setting = ""): ConcurrencyLimit => {
    const limits = new Map(
      [...setting.matchAll(/(?:([^\s,]+)=)?(\d+)(?=,|$)/g)].map(([, model = "", limit]) => [
        model,
        Number(limit),
      ]),
    );
    return (model) => limits.get(model) ?? limits.get("") ?? DEFAULT_LIMIT;
  });

/** Another replica may free a place without this one hearing of it. */
const LONGEST_STAY_MS = 500;

/**
 * Where requests wait for a busy model, so that their workers need not keep asking.
 * It only wakes them: the database decides who gets a place.
 */
export class ModelQueues {
  /** Each waiter's way out, and its model, oldest first. */
  readonly #waiters = new Map<() => void, string>();

  /** Resolves when a place may be free. */
  wait(model: string): Promise<void> {
    return new Promise((resolve) => {
      const leave = (): void => {
        clearTimeout(timer);
        this.#waiters.delete(leave);
        resolve();
      };
      const timer = setTimeout(leave, LONGEST_STAY_MS);
      this.#waiters.set(leave, model);
    });
  }

  wakeOne(model: string): void {
    this.#waiters.keys().find((leave) => this.#waiters.get(leave) === model)?.();
  }
}
