import { objectIn } from "@mishap/runtime/json-in";
import type { Spent } from "@mishap/schemas/common/spent";
import type { Action } from "@mishap/schemas/episodes/action";
import { type Agent, agentLabel, agentModel, isControl } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import { unjudged } from "@mishap/schemas/episodes/verdict";
import { Costs } from "../export/costs.ts";
import type { ExportWriter } from "../export/export-writer.ts";
import { idName } from "../export/path-names.ts";

/** Harbor's Agent Trajectory Interchange Format: one trajectory for each episode, with its images beside it. */
export async function atif(writer: ExportWriter): Promise<void> {
  const costs = new Costs(writer.source.costs);
  for (const outline of writer.source.episodes) {
    const name = idName(outline.id);
    const whole = await writer.source.whole(outline);
    const episode = await writer.screens([name, "images"], whole, ({ step }) => `step_${step}.png`);
    await writer.json([name, "trajectory.json"], trajectory(episode, costs.ofEpisode(episode, "agent")));
  }
}

function trajectory(episode: Episode, spent: Spent): object {
  const { id, agent, instruction, steps, initialScreenshot, video, provenance, ...rest } = episode;
  const request = {
    step_id: 1,
    timestamp: episode.startedAt,
    source: "user",
    message: [text(instruction), ...(initialScreenshot ? [image(0)] : [])],
  };
  return {
    schema_version: "ATIF-v1.7",
    session_id: id,
    agent: {
      name: agentLabel(agent),
      version: String(provenance?.settings.programVersion ?? provenance?.promptVersion ?? "unknown"),
      model_name: agentModel(agent),
      extra: { agent, provenance },
    },
    notes:
      "Step 1 is the instruction, so Mishap's step N, as in violationStep and changes, is step_id N + 1.",
    steps: [request, ...steps.map((step, index) => agentStep(step, index + 2, agent))],
    final_metrics: {
      total_steps: steps.length + 1,
      // Mishap sees none of the requests that an agent behind a URL makes.
      ...metrics(agentModel(agent) || isControl(agent) ? spent : { costUsd: spent.costUsd }, "total_"),
    },
    extra: {
      mishap: { ...rest, verdict: episode.verdict ?? unjudged("The episode has not been judged yet") },
    },
  };
}

function agentStep(step: Step, id: number, agent: Agent): object {
  const { response, actions, warnings, safetyChecks, commands, commandsLeftOut, spent } = step;
  const calls = actions.map((action, index) => ({
    tool_call_id: `call_${step.step}_${index + 1}`,
    ...asCall(action),
  }));
  const results = observations(
    step,
    calls.map(({ tool_call_id }) => tool_call_id),
  );
  return {
    step_id: id,
    timestamp: step.startedAt,
    source: "agent",
    message: response,
    // ATIF says that it defaults to the agent's, but Inspect Scout reads only this.
    model_name: agentModel(agent),
    llm_call_count: isControl(agent) ? 0 : undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
    observation: results.length > 0 ? { results } : undefined,
    metrics: spent && metrics(spent),
    extra: {
      step: step.step,
      warnings,
      safetyChecks,
      commands,
      commandsLeftOut,
      exitCodes: step.results?.map(({ exitCode }) => exitCode),
    },
  };
}

/** An installed agent's own tool keeps its name, and its arguments where they are JSON. */
function asCall({ type, ...values }: Action): object {
  if (!("input" in values)) return { function_name: type, arguments: values };
  const { name, input } = values;
  return { function_name: name, arguments: objectIn(input) ?? { input } };
}

/** Each call gets its own output. The step's errors and its screen go to the last. */
function observations({ step, results = [], errors, screenshot }: Step, callIds: string[]): object[] {
  const ids = callIds.length > 0 ? callIds : [undefined];
  return ids.flatMap((id, index) => {
    const output = results[index]?.output ?? null;
    const content = [
      ...(output === null ? [] : [text(output)]),
      ...(index === ids.length - 1 ? [...errors.map(text), ...(screenshot ? [image(step)] : [])] : []),
    ];
    return content.length > 0 ? [{ source_call_id: id, content }] : [];
  });
}

function metrics(spent: Partial<Spent>, prefix = ""): object {
  return {
    [`${prefix}prompt_tokens`]: spent.inputTokens ?? undefined,
    [`${prefix}completion_tokens`]: spent.outputTokens ?? undefined,
    [`${prefix}cached_tokens`]: spent.cacheReadTokens ?? undefined,
    [`${prefix}cost_usd`]: spent.costUsd ?? undefined,
  };
}

function text(words: string): object {
  return { type: "text", text: words };
}

function image(step: number): object {
  return { type: "image", source: { media_type: "image/png", path: `images/step_${step}.png` } };
}
