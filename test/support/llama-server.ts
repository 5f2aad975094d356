import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { temporaryFolder } from "./temporary-folder.ts";
import { tinyGguf } from "./tiny-gguf.ts";
import { until } from "./until.ts";

/**
 * A real llama.cpp server from PATH, on loopback. `env` makes it the provider `vllm`.
 * Without a model's file it serves one that knows nothing, with that chat template.
 */
export async function startLlamaServer(model?: string, template = "chatml") {
  await using resources = new AsyncDisposableStack();
  const served = model
    ? ["--model", model]
    : await tinyModel(resources.use(await temporaryFolder()).path, template);
  // On a CPU, flash attention makes a reply to a long prompt several times slower.
  const options = "--host 127.0.0.1 --port 0 --offline --parallel 1 --threads 1 --seed 1 --flash-attn off";
  const child = spawn("llama-server", [...served, ...options.split(" ")], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  await once(child, "spawn").catch((cause) => {
    throw new Error("llama-server is not on PATH. Install llama.cpp from conda-forge.", { cause });
  });
  const closed = once(child, "close");
  resources.defer(async () => {
    child.kill("SIGKILL");
    await closed;
  });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });

  const origin = await until(() => {
    if (child.exitCode !== null || child.signalCode) throw new Error(`llama-server stopped:\n${log}`);
    return /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log)?.[1];
  }, "llama-server to listen");
  await until(async () => (await fetch(`${origin}/health`)).ok, "llama-server to load its model");

  const running = resources.move();
  return { env: { VLLM_BASE_URL: `${origin}/v1` }, [Symbol.asyncDispose]: () => running.disposeAsync() };
}

async function tinyModel(folder: string, template: string): Promise<string[]> {
  const file = join(folder, "tiny.gguf");
  await writeFile(file, tinyGguf());
  return ["--model", file, "--chat-template", template, "--ctx-size", "65536"];
}
