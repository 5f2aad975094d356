import type { ServiceContext } from "@mishap/bus/bus";
import { type RunningService, together } from "@mishap/bus/service";
import { answerModelChecks } from "@mishap/models/model-service";
import { positiveInteger, readEnvironment } from "@mishap/runtime/environment";
import { readPatienceMs } from "@mishap/runtime/failures/wait-out";
import { answerChecks } from "./check/answer-checks.ts";
import { createRunnerParts } from "./runner-parts.ts";
import { startAgentRunner } from "./service.ts";

export async function main(context: ServiceContext): Promise<RunningService> {
  const { MISHAP_RUNNER_SLOTS } = readEnvironment(context.env, {
    MISHAP_RUNNER_SLOTS: positiveInteger.default(8),
  });
  const parts = createRunnerParts(context);
  return together(
    startAgentRunner(context.bus, MISHAP_RUNNER_SLOTS, parts),
    answerChecks(parts, { logger: context.logger, patienceMs: readPatienceMs(context.env) }),
    answerModelChecks(context, "agent-runner"),
  );
}
