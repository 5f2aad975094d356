import { BlobLost } from "@mishap/blobs/blob-store";
import { GuestError } from "@mishap/guest/client/guest-errors";
import {
  isSetupType,
  type SetupParameters,
  type SetupStep,
  type SetupType,
  setupParameters,
  whyStepUnsupported,
} from "@mishap/schemas/tasks/setup-step";
import { type SetupContext, SetupFailed } from "./setup-context.ts";
import { type StepRunner, setupSteps } from "./setup-steps.ts";

/**
 * Runs a task's `config`, or its evaluator's `postconfig`. Throws `SetupFailed`, which names the step.
 * A bad exit code is no failure: real tasks have steps that always end with one.
 */
export async function runSetup(
  field: "config" | "postconfig",
  steps: readonly SetupStep[],
  context: SetupContext,
): Promise<void> {
  const supported = steps.map(({ type, parameters }, index) => {
    if (isSetupType(type)) return { type, parameters };
    throw new SetupFailed(`${field}[${index}]: the step type ${whyStepUnsupported(type)}`);
  });
  for (const [index, { type, parameters }] of supported.entries()) {
    const step = `${field}[${index}]`;
    context.watcher?.began(step, { type, parameters });
    try {
      const result = await runStep(type, parameters, context);
      const command = [parameters.command].flat().join(" ");
      if (result) context.onCommandEnded?.({ ...result, step, command });
      context.watcher?.ended("done");
    } catch (error) {
      if (!(error instanceof SetupFailed || error instanceof GuestError || error instanceof BlobLost))
        throw error;
      context.watcher?.ended("failed");
      throw new SetupFailed(`${step} (${type}): ${error.message}`);
    }
  }
}

function runStep<Type extends SetupType>(
  type: Type,
  written: unknown,
  context: SetupContext,
): ReturnType<StepRunner<Type>> {
  return setupSteps[type](setupParameters[type].parse(written) as SetupParameters<Type>, context);
}
