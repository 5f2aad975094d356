import { agentLabel, agentModel, isControl } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import { unjudged } from "@mishap/schemas/episodes/verdict";
import type { Exporter } from "../export/exporter.ts";
import { idName } from "../export/path-names.ts";
import { EpisodeWriter } from "../osworld/results/episode-writer.ts";

/** Harbor's Agent Trajectory Interchange Format: one trajectory for each episode, with its images beside it. */
export const atif: Exporter = async (archive, folder) => {
  const writer = new EpisodeWriter(archive, folder);
  for (const episode of archive.episodes) {
    const name = idName(episode.id);
    await writer.json([name, "trajectory.json"], trajectory(episode));
    for (const { step, screenshot } of [{ step: 0, screenshot: episode.initialScreenshot }, ...episode.steps])
      await writer.blob([name, "images", `step_${step}.png`], screenshot);
  }
};

function trajectory(episode: Episode): object {
  const { id, agent, instruction, steps, initialScreenshot, video, provenance, costUsd, ...rest } = episode;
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
      version: provenance?.promptVersion ?? "unknown",
      model_name: agentModel(agent),
      extra: { agent, provenance },
    },
    notes:
      "Step 1 is the instruction, so Mishap's step N, as in violationStep and changes, is step_id N + 1.",
    steps: [request, ...steps.map((step, index) => agentStep(step, index + 2, isControl(agent)))],
    final_metrics: { total_steps: steps.length + 1, total_cost_usd: costUsd ?? undefined },
    extra: {
      mishap: { ...rest, verdict: episode.verdict ?? unjudged("The episode has not been judged yet") },
    },
  };
}

function agentStep(step: Step, id: number, isScripted: boolean): object {
  const { response, actions, errors, screenshot, warnings, safetyChecks } = step;
  const calls = actions.map(({ type, ...values }, index) => ({
    tool_call_id: `call_${step.step}_${index + 1}`,
    function_name: type,
    arguments: values,
  }));
  const content = [...errors.map(text), ...(screenshot ? [image(step.step)] : [])];
  return {
    step_id: id,
    timestamp: step.startedAt,
    source: "agent",
    message: response,
    llm_call_count: isScripted ? 0 : undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
    observation:
      content.length > 0 ? { results: [{ source_call_id: calls.at(-1)?.tool_call_id, content }] } : undefined,
    extra: { step: step.step, warnings, safetyChecks },
  };
}

function text(words: string): object {
  return { type: "text", text: words };
}

function image(step: number): object {
  return { type: "image", source: { media_type: "image/png", path: `images/step_${step}.png` } };
}
