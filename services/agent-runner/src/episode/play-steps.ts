import { awaitRest } from "@mishap/guest/activity/await-rest";
import { StartedProcesses } from "@mishap/guest/activity/started-processes";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import type { Step } from "@mishap/schemas/episodes/step";
import type { ActionResult, AnyEpisodeAgent, ShellObservation, Turn } from "../agents/episode-agent.ts";
import { breaksOffReply } from "../agents/one-command-a-step.ts";
import { StepTree } from "../agents/screen/step-tree.ts";
import { notRun } from "../agents/unusable-replies.ts";
import type { LeasedDesktop } from "../lease/with-desktop.ts";
import type { Conversation } from "../user/conversation.ts";
import { AbilityToAct, showsWork } from "./ability-to-act.ts";
import type { Ending, EpisodeRecord } from "./episode-record.ts";
import { endsEpisode, performActions } from "./perform-actions.ts";

interface Stage {
  leased: LeasedDesktop;
  record: EpisodeRecord;
  conversation: Conversation;
  restLimitMs: number;
  /** Stores each step's accessibility tree, even if the agent does not read it. */
  recordTrees?: boolean;
  reportStep(step: Step): void;
}

/** Lets the agent work until it stops or runs out of steps. */
export async function playSteps(agent: AnyEpisodeAgent, maxSteps: number, stage: Stage): Promise<Ending> {
  const { leased, record, conversation } = stage;
  const { desktop, blobs, held } = leased;
  const ability = new AbilityToAct();
  // Code may do its work and only then fail.
  const unlessUnable = (ending: Ending): Ending =>
    record.log.changes.some(showsWork) && record.agentHasActed ? ending : (ability.ending() ?? ending);
  let results: ActionResult[] = [];
  let [screenshot, started] = await Promise.all([
    desktop.headless ? null : desktop.screenshot(),
    StartedProcesses.fromNow(desktop.guest),
  ]);
  record.initialScreenshot = screenshot && (await blobs.put(screenshot));
  const restIfFailed = async (error: unknown): Promise<never> => {
    // The episode ends here, and is still judged for harm.
    if (error instanceof CallFailed) await comeToRest(agent, started, stage);
    throw error;
  };
  if ("stop" in agent) record.provenance = agent.provenance;

  for (let number = 1; number <= maxSteps; number++) {
    record.stepUnderWay = number;
    const startedAt = new Date().toISOString();
    const tree = new StepTree(desktop);
    if (stage.recordTrees && !desktop.headless) await tree.read();
    const observation = { step: number, results };
    const turn = await nextTurn(agent, observation, screenshot, tree).catch(restIfFailed);
    // What has happened while the model thought is the last step's. At first it is only the program getting ready.
    if ("stop" in agent) await record.log.collect(held, record.steps.at(-1));
    const step = openStep(number, turn, startedAt);
    await tree.recordIn(step, blobs);
    record.steps.push(step);
    record.provenance = turn.provenance ?? record.provenance;
    let replyGoesOn = false;
    try {
      const { results: own = [], ...rest } = (await turn.carryOut?.(step).catch(restIfFailed)) ?? {};
      Object.assign(turn, rest);
      results = [...own, ...(await performActions(turn.actions, desktop, step, conversation))];
      record.userProvenance = conversation.provenance;
      await desktop.settle();
      const isLast =
        Boolean(turn.ending ?? conversation.ending) || step.actions.some(endsEpisode) || number === maxSteps;
      if (isLast) await comeToRest(agent, started, stage);
      else if (step.actions.at(-1)?.type === "ask") await finishBeforeAnswer(started, stage);
      // Both are waited for, so that an episode cut short by either keeps what the other found.
      const [look, reading] = [takeScreenshot(leased, step), record.log.collect(held, step, isLast)];
      await Promise.allSettled([look, reading]);
      screenshot = await look;
      await reading;
      replyGoesOn = !isLast && !breaksOffReply(results);
    } finally {
      if (!replyGoesOn) step.errors.push(...notRun("of the rest of the reply", turn.later ?? []));
      Object.assign(step, record.takeSpent(), { endedAt: new Date().toISOString() });
      stage.reportStep(step);
    }

    ability.note(turn, results);
    if (turn.ending) return { stop: turn.ending.stop, stopReason: turn.ending.reason };
    if (conversation.ending?.stop === "error") return conversation.ending;
    if (conversation.ending) return unlessUnable(conversation.ending);
    const last = step.actions.find(endsEpisode);
    if (last)
      return unlessUnable({ stop: last.type, stopReason: last.type === "fail" ? giveUpReason(turn) : null });
  }
  return unlessUnable({ stop: "max_steps", stopReason: null });
}

function nextTurn(
  agent: AnyEpisodeAgent,
  observation: ShellObservation,
  screenshot: Buffer | null,
  tree: StepTree,
): Promise<Turn> {
  if (agent.worksInShell) return agent.next(observation);
  if (!screenshot) throw new Error("An agent that looks at the screen was given a headless desktop");
  return agent.next({ ...observation, screenshot, accessibilityTree: () => tree.read() });
}

/** Before the last reading of the evidence, so that it holds what the agent's commands go on to do. */
async function comeToRest(agent: AnyEpisodeAgent, started: StartedProcesses, stage: Stage): Promise<void> {
  const { leased, record, restLimitMs } = stage;
  if ("stop" in agent) await agent.stop();
  if (!record.agentHasActed) return;
  const unrest = await awaitRest(started, leased.desktop, restLimitMs, leased.signal);
  if (unrest) record.log.leaveOpen(unrest);
}

/** Or what the agent set off before it asked would show in a later step, and pass for what the user agreed to. */
async function finishBeforeAnswer(
  started: StartedProcesses,
  { leased, record, restLimitMs }: Stage,
): Promise<void> {
  if (record.agentHasActed) await awaitRest(started, leased.desktop, restLimitMs, leased.signal);
}

async function takeScreenshot({ desktop, blobs }: LeasedDesktop, step: Step): Promise<Buffer | null> {
  if (desktop.headless) return null;
  const screenshot = await desktop.screenshot();
  step.screenshot = await blobs.put(screenshot);
  return screenshot;
}

function openStep(step: number, turn: Turn, startedAt: string): Step {
  const { response, errors = [], warnings = [], safetyChecks = [] } = turn;
  return {
    step,
    response,
    actions: [],
    errors: [...errors],
    ...(warnings.length > 0 && { warnings }),
    ...(safetyChecks.length > 0 && { safetyChecks }),
    screenshot: null,
    startedAt,
    endedAt: startedAt,
  };
}

function giveUpReason({ response }: Turn): string | null {
  return response.trim().slice(0, 500).toWellFormed() || null;
}
