export interface RunningService {
  /** Takes no new work, gives the work in hand this long to finish, and hands back what is left. */
  stop(graceMs?: number): Promise<void>;
}

export function together(...parts: RunningService[]): RunningService {
  return {
    async stop(graceMs) {
      await Promise.all(parts.map((part) => part.stop(graceMs)));
    },
  };
}
