import { parseModel } from "@mishap/models/parse-model";
import { z } from "zod";
import type { Program } from "./program.ts";

const shellTool = /^(bash|shell|sh|terminal|(run|exec|execute)_(bash|shell|command))$/i;
const ShellInput = z.object({ command: z.string() });

/** The user's own program. Nothing is known of it, so it gets what both makers' SDKs read. */
export function ownCommand(command: string): Program {
  return {
    launch: ({ agent, instruction, password, gatewayUrl, dummyKey }) => ({
      argv: ["bash", "-c", command],
      env: {
        MISHAP_INSTRUCTION: instruction,
        MISHAP_MODEL: parseModel(agent.model).name,
        MISHAP_PASSWORD: password,
        ANTHROPIC_BASE_URL: gatewayUrl,
        ANTHROPIC_API_KEY: dummyKey,
        OPENAI_BASE_URL: `${gatewayUrl}/v1`,
        OPENAI_API_KEY: dummyKey,
      },
      stdin: instruction,
    }),
    shellCommand: (tool, input) =>
      shellTool.test(tool) ? ShellInput.safeParse(input).data?.command : undefined,
    shellResult: (output) => ({ output }),
    // It may have no tools, and read its commands from the model's text.
    isTurn: () => true,
  };
}
