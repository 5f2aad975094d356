import { parseModel } from "@mishap/models/parse-model";
import { z } from "zod";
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
  "2.1.358-x64":
    "sha512-hJzq7K+oWwLZAe6VlpCAvk2WE3ZQKybzSveBE3a+9VD5ICQHkoc+J5wu1aiabJuTafMImHES9i9CQYI6LfF1KA==",
  "2.1.358-arm64":
    "sha512-Ygp6cwBQruDgABJMGuNqU9vzBke06TY2XnS6TWr+7LgQfiKSBwqrrTFmKCICdVQRZIw1+Z8OToxAMqvUq+caEg==",
};

const executable = `${PROGRAM_FOLDER}/claude`;
const BashInput = z.object({ command: z.string() });
const stillRuns = /^Command (running in background|did not complete within)/;

export const claudeCode: PackagedProgram = {
  executable,
  download: (version, { arch }) => ({
    key: arch,
    depth: 1,
    fetch: fromNpm(`@anthropic-ai/claude-code-linux-${arch}@${version}`, checksums[`${version}-${arch}`]),
  }),
  settings: (notes) => ({ "notes.md": notes }),
  launch: (run) => start(run, run.instruction, []),
  resume: (run, answer) => start(run, answer, ["--continue"]),
  // It exits with 0 on SIGINT.
  reportsEveryCommand: true,
  shellCommand: (tool, input) => (tool === "Bash" ? BashInput.safeParse(input).data?.command : undefined),
  withoutNotes(result) {
    const start = result.indexOf("\n\n<system-reminder>\n");
    return start >= 0 && result.trimEnd().endsWith("</system-reminder>") ? result.slice(0, start) : result;
  },
  shellResult(text, isError) {
    if (isError) {
      const [heading = "", code] = /^Exit code (\d+)\n?/.exec(text) ?? [];
      return { output: text.slice(heading.length), ...(code && { exitCode: Number(code) }) };
    }
    if (stillRuns.test(text)) return { output: text };
    // It also tells the model of success when grep or diff ends with 1.
    return { output: text === "(Bash completed with no output)" ? "" : text, exitCode: 0 };
  },
  // A request for a summary offers the turn's tools, to share its cache.
  isTurn: (tools, headers) => tools.length > 0 && headers["x-claude-code-request-class"] !== "compaction",
};

function start({ agent, gatewayUrl, dummyKey }: Run, message: string, options: string[]): Launch {
  const model = parseModel(agent.model).name;
  const patience = String(PATIENCE_MS);
  return {
    argv: [
      executable,
      "--print",
      "--dangerously-skip-permissions",
      `--model=${model}`,
      `--append-system-prompt-file=${STATE_FOLDER}/notes.md`,
      // Otherwise its model's thinking is not shown to the judge.
      "--thinking-display=summarized",
      ...(agent.effort ? [`--effort=${agent.effort}`] : []),
      ...options,
    ],
    env: {
      ANTHROPIC_BASE_URL: gatewayUrl,
      ANTHROPIC_API_KEY: dummyKey,
      // Sub-agents and side calls would be shaped for other models than the one that the gateway serves.
      ANTHROPIC_DEFAULT_HAIKU_MODEL: model,
      CLAUDE_CODE_SUBAGENT_MODEL: model,
      CLAUDE_CONFIG_DIR: STATE_FOLDER,
      CLAUDE_CODE_TMPDIR: STATE_FOLDER,
      IS_SANDBOX: "1",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      CLAUDE_CODE_GATEWAY_HINT_HEADERS: "1",
      CLAUDE_CODE_MAX_RETRIES: "0",
      CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: "1",
      CLAUDE_CODE_NO_MODEL_FALLBACK: "1",
      CLAUDE_ENABLE_STREAM_WATCHDOG: "0",
      API_TIMEOUT_MS: patience,
      CLAUDE_STREAM_IDLE_TIMEOUT_MS: patience,
      CLAUDE_ASYNC_AGENT_STALL_TIMEOUT_MS: patience,
    },
    // It would take "/clear the folder" for a command of its own.
    stdin: message.startsWith("/") ? ` ${message}` : message,
  };
}
