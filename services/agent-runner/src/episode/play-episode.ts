import type { CallContext } from "@mishap/bus/call-context";
import { scoreTask, type TaskScore, unscored } from "@mishap/osworld/scoring/score-task";
import { errorMessage } from "@mishap/runtime/error-message";
import { CallFailed, JobBlocked } from "@mishap/schemas/common/call-errors";
import { type Trajectory, wasCutShort } from "@mishap/schemas/episodes/episode";
import { offersAsking } from "@mishap/schemas/episodes/user";
import type { play } from "@mishap/schemas/subjects/agent-runner";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { Task } from "@mishap/schemas/tasks/task";
import { installProgram, isPackaged } from "../agents/cli/programs/install-program.ts";
import { usualPlatform } from "../agents/cli/programs/program-cache.ts";
import { createAgent } from "../agents/create-agent.ts";
import { isGuestFailure, type LeasedDesktop, withDesktop } from "../lease/with-desktop.ts";
import type { RunnerParts } from "../runner-parts.ts";
import { setUpTask } from "../set-up-task.ts";
import { Conversation } from "../user/conversation.ts";
import { type Ending, EpisodeRecord } from "./episode-record.ts";
import { EpisodeVideo } from "./episode-video.ts";
import { playSteps } from "./play-steps.ts";

const cutShort = unscored("The episode was cut short");

export async function playEpisode(
  input: InputOf<typeof play>,
  parts: RunnerParts,
  context: CallContext,
): Promise<Trajectory> {
  const recorder = input.video ? new EpisodeVideo(parts.blobs, context) : undefined;
  const trajectory = await playOnDesktop(input, parts, context, recorder);
  // The agent's prompt is another where it may ask.
  if (trajectory.provenance && offersAsking(input.user)) trajectory.provenance.settings.mayAsk = true;
  const video = await recorder?.save(trajectory);
  return video ? { ...trajectory, video } : trajectory;
}

async function playOnDesktop(
  input: InputOf<typeof play>,
  parts: RunnerParts,
  context: CallContext,
  recorder: EpisodeVideo | undefined,
): Promise<Trajectory> {
  const { task, instruction, maxSteps } = input;
  const record = new EpisodeRecord(task);
  try {
    if (input.missing?.length) throw new CallFailed(`The case lacks the files ${input.missing.join(", ")}`);
    // While no desktop or money waits.
    if (isPackaged(input.agent)) await parts.programs.get(input.agent, usualPlatform, context);
    return await withDesktop({ ...input, scored: true }, parts, context, async (leased) => {
      const { held, signal } = leased;
      const { provider, image, screen, password, system } = held.lease;
      record.desktop = provider;
      record.image = image;
      record.headless = leased.desktop.headless;
      if (input.forbidNetwork && held.lease.networkLeaks) {
        const remedy = "Install a network plug-in that enforces it, or set allowNetwork in the job";
        throw new JobBlocked(`This cluster does not enforce the desktops' network policy. ${remedy}`);
      }
      const briefing = { instruction, screen, password, system, mayAsk: offersAsking(input.user) };
      const scope = { ...context, signal, meter: record.metered(context.meter) };
      const made = createAgent(input, briefing, parts.agents, scope);
      if (isPackaged(input.agent))
        await installProgram(input.agent, leased.desktop, parts.programs, { ...context, signal });
      await setUpTask(input, leased, (failed) => record.setupFailures.push(failed));
      await using exits = new AsyncDisposableStack();
      const agent = "moveInto" in made ? exits.use(await made.moveInto(leased.desktop)) : made;
      if (!leased.desktop.headless) await recorder?.start(leased.desktop.guest);
      await record.log.start(held);

      const ending = await playSteps(agent, maxSteps, {
        leased,
        record,
        conversation: new Conversation(input, parts.agents.models, scope),
        restLimitMs: parts.restLimitMs,
        recordTrees: input.recordTrees,
        reportStep: context.reportStep,
      }).catch((error) => endEarly(error, leased, record));
      await recorder?.stop();
      return record.trajectory(ending, await score(task, ending, leased));
    });
  } catch (error) {
    const trajectory = record.trajectory(failure(error), cutShort);
    if (error instanceof CallFailed) return trajectory;
    context.keepAttempt(trajectory);
    throw error;
  }
}

/** The evidence is whole by now, so the episode stands even if the guest does not outlive its scoring. */
async function score({ evaluator }: Task, { stop }: Ending, leased: LeasedDesktop): Promise<TaskScore> {
  if (wasCutShort(stop)) return cutShort;
  try {
    return await scoreTask(evaluator, { gaveUp: stop === "fail" }, leased);
  } catch (error) {
    if (!isGuestFailure(error)) throw error;
    return unscored(await describeLoss(error, leased, "during scoring"));
  }
}

async function endEarly(error: unknown, leased: LeasedDesktop, record: EpisodeRecord): Promise<Ending> {
  const ending = error instanceof CallFailed ? failure(error) : await desktopLoss(error, leased, record);
  await record.log.collect(leased.held, record.steps.at(-1), true);
  return ending;
}

/** An agent may have destroyed its desktop, and a restart would hide that. Any other error is thrown on. */
async function desktopLoss(error: unknown, leased: LeasedDesktop, record: EpisodeRecord): Promise<Ending> {
  if (!isGuestFailure(error) || !record.agentHasActed) throw error;
  return { stop: "desktop_lost", stopReason: await describeLoss(error, leased, "after the agent acted") };
}

/** Throws if it is the lease that was lost, and not the guest. */
async function describeLoss(error: Error, { held }: LeasedDesktop, when: string): Promise<string> {
  const { status, reason = error.message } = await held.renew();
  return `The desktop ${status === "guest_died" ? "died" : "stopped working"} ${when}: ${reason}`;
}

function failure(error: unknown): Ending {
  return { stop: "error", stopReason: errorMessage(error) };
}
