import { randomBytes } from "node:crypto";
import type { RunningService } from "@mishap/bus/service";
import { AwakeTimer } from "@mishap/runtime/awake-clock";
import type { Logger } from "@mishap/runtime/logger";
import type { TaskCheck } from "@mishap/schemas/jobs/task-check";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import { readCheck, startCheck } from "@mishap/schemas/subjects/task-checks";
import type { RunnerParts } from "../runner-parts.ts";
import { checkTask, newCheck } from "./check-task.ts";

/** A client that was killed cannot stop its check. */
const FORGET_UNREAD_MS = 300_000;

/** Runs checks, and holds each for as long as somebody reads it. */
export function answerChecks(
  parts: RunnerParts,
  { logger, patienceMs }: { logger: Logger; patienceMs: number },
  forgetUnreadMs = FORGET_UNREAD_MS,
): RunningService {
  const held = new Set<() => Promise<void>>();

  async function start(input: InputOf<typeof startCheck>): Promise<TaskCheck> {
    const check = newCheck(randomBytes(8).toString("hex"), input.task);
    const stopping = new AbortController();
    const context = { signal: stopping.signal, patienceMs, logger: logger.child({ checkId: check.id }) };
    const ended = checkTask(input, check, parts, context);
    const stop = (reason: string): Promise<void> => {
      stopping.abort(new Error(reason));
      return ended;
    };
    const forget = async (): Promise<void> => {
      unread[Symbol.dispose]();
      await stop("The runner is stopping");
      await reading.stop();
      held.delete(forget);
    };
    const unread = new AwakeTimer(forgetUnreadMs, forget);
    const reading = parts.requests.answer(
      readCheck,
      async (request) => {
        unread.refresh();
        if (request.stop) await stop("The check was stopped");
        return check;
      },
      { replica: check.id },
    );
    held.add(forget);
    return check;
  }

  const starting = parts.requests.answer(startCheck, start);
  return {
    async stop() {
      await starting.stop();
      await Promise.all([...held].map((forget) => forget()));
    },
  };
}
