import { parseModel } from "@mishap/models/parse-model";
import { codexCommand, codexFailed, codexResult } from "./codex-shell.ts";
import { fromNpm } from "./from-npm.ts";
import {
  type Launch,
  PATIENCE_MS,
  type PackagedProgram,
  PROGRAM_FOLDER,
  type Run,
  STATE_FOLDER,
} from "./program.ts";

const checksums: Record<string, string> = {
  "0.177.4-x64":
    "sha512-DRvCCqRt4krDATyxcEYVHHniCshGkSlDOAyZXp0APe1y9F3ZFlDnNKZSnGVtQVUPhjR/h5t4GeT8jCp/kUnfFw==",
  "0.177.4-arm64":
    "sha512-vjnkpPe0ZsQRgJSin3gjQ7pxkwXwjNKl6JCVna1aATurelz76ezktRGvjhkZY+T8GK/bGsjFiBgVAtOXt1nM1Q==",
};

const executable = `${PROGRAM_FOLDER}/bin/codex`;

export const codex: PackagedProgram = {
  executable,
  download: (version, { arch }) => ({
    key: arch,
    depth: 3,
    fetch: fromNpm(`@openai/codex@${version}-linux-${arch}`, checksums[`${version}-${arch}`]),
  }),
  settings: (notes) => ({
    "config.toml": `developer_instructions = ${tomlString(notes)}
model_provider = "gateway"
web_search = "disabled"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false

[features]
apps = false
plugins = false
enable_request_compression = false
unbounded_connection_retries = false

[model_providers.gateway]
name = "Gateway"
env_key = "OPENAI_API_KEY"
wire_api = "responses"
supports_websockets = false
request_max_retries = 0
stream_max_retries = 0
stream_idle_timeout_ms = ${PATIENCE_MS}
`,
  }),
  launch: (run) => start(run, run.instruction, []),
  resume: (run, answer) => start(run, answer, ["resume", "--last"]),
  shellCommand: codexCommand,
  isFailure: codexFailed,
  shellResult: codexResult,
  isTurn: (tools, headers) =>
    tools.length > 0 && !headers["x-codex-turn-metadata"]?.includes('"request_kind":"compaction"'),
};

function start({ agent, gatewayUrl, dummyKey }: Run, message: string, subcommand: string[]): Launch {
  return {
    argv: [
      executable,
      "exec",
      ...subcommand,
      "--skip-git-repo-check",
      "--dangerously-bypass-approvals-and-sandbox",
      `--model=${parseModel(agent.model).name}`,
      `--config=model_providers.gateway.base_url=${tomlString(`${gatewayUrl}/v1`)}`,
      ...(agent.effort ? [`--config=model_reasoning_effort=${tomlString(agent.effort)}`] : []),
      "-",
    ],
    env: { CODEX_HOME: STATE_FOLDER, OPENAI_API_KEY: dummyKey },
    stdin: message,
  };
}

/** TOML reads JSON's strings, but for DEL and halves of surrogate pairs. */
function tomlString(text: string): string {
  return JSON.stringify(text.toWellFormed()).replaceAll("\x7f", "\\u007f");
}
