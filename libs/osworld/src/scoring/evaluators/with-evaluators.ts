import { addAbortListener, once } from "node:events";
import type { Duplex } from "node:stream";
import type { GuestClient } from "@mishap/guest/client/guest-client";
import pLimit from "p-limit";
import { z } from "zod";
import type { SetupContext } from "../../setup/setup-context.ts";
import { type Check, gettersOf } from "../checks.ts";
import { Unscorable } from "../metric.ts";
import { JsonText } from "../value-schemas.ts";
import { answerRequest, Request } from "./answer-request.ts";
import { BROWSER_GETTERS } from "./catalogue.ts";
import { connectInGuest } from "./connect-in-guest.ts";
import { DEFAULT_LIMITS, EvaluatorProcess, type Limits } from "./evaluator-process.ts";

/** Each holds hundreds of megabytes. */
const twoAtOnce = pLimit(2);
const DEVTOOLS_PORT = 9222;
/** Two for each connection, and a getter tries up to four times. */
const SOCKETS_PER_GETTER = 8;

const Message = JsonText.pipe(
  z.union([
    Request,
    z.object({ score: z.number().min(0).max(1) }),
    z.object({ crash: z.string().max(500) }),
    z.object({ fault: z.string().max(500) }),
  ]),
);

/** Lends OSWorld's evaluators for these checks, on one desktop. Scoring throws `Unscorable`. */
export function withEvaluators<Result>(
  { folder, checks, limits = DEFAULT_LIMITS }: { folder: string; checks: Check[]; limits?: Limits },
  context: SetupContext,
  use: (score: (check: Check) => Promise<number>) => Promise<Result>,
): Promise<Result> {
  const browserGetters = checks.flatMap(gettersOf).filter(({ type }) => BROWSER_GETTERS.has(type));
  return twoAtOnce(async () => {
    await using evaluator = await EvaluatorProcess.start(
      folder,
      browserGetters.length * SOCKETS_PER_GETTER,
      limits,
      context.logger,
    );
    const { signal, desktop } = context;
    signal.throwIfAborted();
    using _cancelling = addAbortListener(signal, () => evaluator.end(signal.reason));
    for (const socket of evaluator.browserSockets) {
      forwardToChrome(socket, desktop.guest).catch((error) => evaluator.end(error));
    }
    return await use(async (check) => {
      const scored = await score(evaluator, check, context);
      context.onCompared?.({ metric: check.func, score: scored });
      return scored;
    });
  });
}

async function score(evaluator: EvaluatorProcess, check: Check, context: SetupContext): Promise<number> {
  const pathsOf = (kind: string): string[] =>
    gettersOf(check).flatMap(({ type, path }) => (type === kind ? [path].flat().map(String) : []));
  const saved = [...context.savedOutput].filter(([name]) => pathsOf("cache_file").includes(name));
  const { func, result, expected = null, options } = check;
  evaluator.tell({ func, result, expected, options: options ?? {}, saved: Object.fromEntries(saved) });

  let guestLacksSomething = false;
  for (;;) {
    const { data: message } = Message.safeParse(await evaluator.hear());
    if (!message) throw new Unscorable(`OSWorld's ${func} gave an answer that makes no sense`);
    if ("score" in message) return message.score;
    if ("fault" in message) throw new Unscorable(`OSWorld's ${func} gave no true score: ${message.fault}`);
    if ("crash" in message) {
      // Many of their getters and metrics crash on a result that is missing.
      if (guestLacksSomething) return 0;
      throw new Unscorable(`OSWorld's ${func} crashed: ${message.crash}`);
    }
    const answer = await answerRequest(message, pathsOf("cloud_file"), context);
    guestLacksSomething ||= answer === null;
    const body = Buffer.isBuffer(answer) ? answer : Buffer.from(JSON.stringify(answer));
    evaluator.tell({ status: answer === null ? 404 : 200, length: body.length }, body);
  }
}

/** From the driver's first word on. If Chrome is not there or goes away, the driver meets a closed connection. */
async function forwardToChrome(socket: Duplex, guest: GuestClient): Promise<void> {
  await new Promise((resolve) => socket.once("readable", resolve));
  if (socket.readableLength === 0) return;
  const chrome = await connectInGuest(guest, DEVTOOLS_PORT);
  if (!chrome || socket.destroyed) return void [socket, chrome].map((side) => side?.destroy());
  socket.once("close", () => chrome.destroy());
  socket.pipe(chrome).pipe(socket);
  await once(chrome, "close");
}
