import { jsonIn } from "@mishap/runtime/json-in";
import { z } from "zod";
import type { ShellResult } from "./program.ts";

const CommandInput = z.object({ cmd: z.string(), workdir: z.string().nullish() });
const ScriptOutput = z.object({ output: z.string(), exit_code: z.int().optional() });

const stringOrKey = /"(?:[^"\\]|\\.)*"|\b(\w+)(?=\s*:)/g;
/** `text(await tools.exec_command({…}))`, or the same by way of a variable. */
const oneCall =
  /^\s*(?:\/\/ @exec:.*\n\s*)?(?:text\(\(?|(?:const|let) \w+ ?= ?)?await tools\.exec_command\((\{[\s\S]*\})\)(?:\)(?:\.output\))?)?[;\s]*(?:text\((?:[\w.]+|JSON\.stringify\(\w+\))\)[;\s]*)?$/;

/** Newer models call tools from JavaScript. A script that does more than run one command stays a tool's call. */
export function codexCommand(tool: string, input: unknown): string | undefined {
  const isScript = tool === "exec" && typeof input === "string";
  if (!isScript && tool !== "exec_command") return undefined;
  const { cmd, workdir } = CommandInput.safeParse(isScript ? soleArgument(input) : input).data ?? {};
  // What `rm *` does depends on where it runs.
  return cmd !== undefined && workdir ? `cd '${workdir.replaceAll("'", "'\\''")}'; ${cmd}` : cmd;
}

function soleArgument(script: string): unknown {
  const literal = oneCall.exec(script)?.[1] ?? "";
  return jsonIn(literal.replaceAll(stringOrKey, (token, key) => (key ? `"${key}"` : token)));
}

const failures = [
  // "unsupported call: shell", "unsupported custom tool call: patch"
  /^unsupported (custom tool )?call: /,
  // "failed to parse function arguments: missing field `cmd` at line 1 column 23"
  /^failed to parse function arguments: /,
  // "apply_patch verification failed: invalid patch: …"
  /^apply_patch verification failed: /,
  // A script that threw before it had printed anything.
  /^Script failed\n.*\nOutput:\s*Script error:/,
];

export function codexFailed(result: string): boolean {
  return failures.some((failure) => failure.test(result));
}

export function codexResult(text: string): ShellResult {
  const [heading] = /^(?:(?:Chunk ID|Wall time|Process|Original|Script)\b.*\n)+Output:\n/.exec(text) ?? [""];
  const output = text.slice(heading.length);
  if (heading.startsWith("Script")) {
    // Its exit code is known only if the script printed the whole result.
    const whole = ScriptOutput.safeParse(jsonIn(output)).data;
    return whole
      ? { output: whole.output, exitCode: whole.exit_code }
      : { output: output.replace(/^\n/, "") };
  }
  const code = /^Process exited with code (-?\d+)$/m.exec(heading)?.[1];
  return { output, ...(code && { exitCode: Number(code) }) };
}
