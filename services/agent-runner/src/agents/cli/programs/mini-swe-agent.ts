import { readFileSync } from "node:fs";
import { parseModel, speaksMessages } from "@mishap/models/parse-model";
import { jsonIn } from "@mishap/runtime/json-in";
import { sha256 } from "@mishap/runtime/sha256";
import { pinnedVersions } from "@mishap/schemas/episodes/cli-agent";
import { z } from "zod";
import { fromPypi } from "./from-pypi.ts";
import { PATIENCE_MS, type PackagedProgram, PROGRAM_FOLDER, STATE_FOLDER } from "./program.ts";

const read = (name: string): string => readFileSync(new URL(`mini/${name}`, import.meta.url), "utf8");
const dependencies = read("requirements.txt");
const starter = read("start.py");

const CHECKSUM = "sha256:a35463c553ac825c7773b03cfa69cd44958e3af20155dcc5711fdf9e4c67cd54";

const executable = `${PROGRAM_FOLDER}/mini`;
const BashInput = z.object({ command: z.string() });
const AcceptedCall = z.object({ tool: z.literal("bash"), input: z.object({ command: z.json() }) });
const Observation = z.object({
  returncode: z.int(),
  output: z.string().optional(),
  exception_info: z.string().optional(),
});

/** It cannot resume: its model must call the tool in every reply, and so never asks. */
export const miniSweAgent: PackagedProgram = {
  executable,
  download(version, platform) {
    const checksum = version === pinnedVersions["mini-swe-agent"] ? ` --hash=${CHECKSUM}` : "";
    const lists = [`mini-swe-agent==${version}${checksum}`, dependencies];
    return {
      key: `${platform.arch}-python${platform.python}-${sha256(dependencies + starter).slice(0, 8)}`,
      depth: 1,
      fetch: fromPypi(lists, { mini: starter }, platform),
    };
  },
  settings: (notes) => ({ "notes.md": notes }),
  launch({ agent, instruction, gatewayUrl, dummyKey }) {
    const isClaude = speaksMessages(agent.model);
    const model = {
      model_name: `${isClaude ? "anthropic" : "openai"}/${parseModel(agent.model).name}`,
      cost_tracking: "ignore_errors",
      model_kwargs: {
        api_base: isClaude ? gatewayUrl : `${gatewayUrl}/v1`,
        api_key: dummyKey,
        timeout: PATIENCE_MS / 1000,
        max_retries: 0,
        reasoning_effort: agent.effort,
        // LiteLLM would drop it for a model that it does not know.
        ...(agent.effort && !isClaude && { allowed_openai_params: ["reasoning_effort"] }),
      },
    };
    const options = ["--yolo", "--exit-immediately", "--cost-limit=0", `--task=${instruction}`];
    return {
      argv: [executable],
      env: {
        MSWEA_CONFIGURED: "true",
        MSWEA_GLOBAL_CONFIG_DIR: STATE_FOLDER,
        MSWEA_MODEL_RETRY_STOP_AFTER_ATTEMPT: "1",
        LITELLM_LOCAL_MODEL_COST_MAP: "True",
        LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True",
        // Otherwise it loads the user's .env.
        LITELLM_MODE: "PRODUCTION",
      },
      stdin: JSON.stringify([...options, `--config=model=${JSON.stringify(model)}`]),
    };
  },
  shellCommand: (tool, input) => (tool === "bash" ? BashInput.safeParse(input).data?.command : undefined),
  faultOf: (calls) =>
    calls.every((call) => AcceptedCall.safeParse(call).success)
      ? undefined
      : "Not run: every call of a reply must be of the tool `bash`, with a `command`",
  shellResult(text) {
    const observation = Observation.safeParse(jsonIn(text)).data;
    // After an exception, such as a timeout, the code is its own and not the command's.
    if (!observation || observation.exception_info) return { output: text };
    return { output: observation.output ?? text, exitCode: observation.returncode };
  },
  isTurn: () => true,
};
