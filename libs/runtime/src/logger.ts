import { JobBlocked } from "@mishap/schemas/common/call-errors";
import { destination, type Logger, pino } from "pino";
import { z } from "zod";
import { type Environment, readEnvironment } from "./environment.ts";
import { withRemedy } from "./failures/failure-kind.ts";
import { activeTraceIds } from "./tracing/spans.ts";

export type { Logger };

/** While the log cannot be written, this much of it waits in memory. */
const BACKLOG_BYTES = 4 * 2 ** 20;

const faultFinders = new WeakMap<Logger, () => Error | undefined>();

/** JSON lines, on standard error unless a file is named. */
export function createLogger(env: Environment, file?: string): Logger {
  const { MISHAP_LOG_LEVEL } = readEnvironment(env, {
    MISHAP_LOG_LEVEL: z.enum(["trace", "debug", "info", "warn", "error", "silent"]).default("info"),
  });
  const stream = destination({ dest: file ?? 2, mkdir: true, sync: true, maxLength: BACKLOG_BYTES });
  let fault: Error | undefined;
  stream.on("error", (error) => {
    // Whoever read the log has gone, and pino writes no more.
    if (error.code !== "EPIPE") fault = error;
  });
  stream.on("write", () => {
    fault = undefined;
  });
  const logger = pino(
    { level: MISHAP_LOG_LEVEL, mixin: activeTraceIds, formatters: { level: (level) => ({ level }) } },
    stream,
  );
  faultFinders.set(logger, () => {
    // This tries the backlog again. `flushSync` would never return from a full disk.
    if (fault) stream.write("");
    return fault;
  });
  return logger;
}

/** Throws `JobBlocked` while the log cannot be written: results are most likely kept on the same disk. */
export function requireWritableLog(logger: Logger): void {
  const cause = faultFinders.get(logger)?.();
  if (cause) throw new JobBlocked(`The log cannot be written: ${withRemedy(cause)}`);
}
