import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { execa } from "execa";
import { readDesktopFile } from "./desktop-files.ts";
import { NamespaceProcess } from "./namespace-process.ts";
import { makeReadable } from "./shared-folder.ts";

/** Only a pod runs these from /opt/mishap, and each sandbox would copy them. */
const unusedSources = ["explain", "layer_reader", "process_survey", "mishap_pod"];

/**
 * Gives the guest's server in `session` its bytecode, and moves the reader from there into the file `reader`.
 * Compiling them would otherwise be much of what each desktop costs.
 */
export async function compilePython(image: string, session: string, reader: string): Promise<void> {
  const script = await readDesktopFile("host/compile-python.sh");
  const compiler = await NamespaceProcess.start({ script, mounts: { image, session } });
  const input = await buffer(compiler.stdout);
  if (!(await compiler.ended)) throw new Error(`The desktop's Python was not compiled:\n${compiler.errors}`);
  await execa("tar", ["--extract", "--no-same-owner"], { cwd: session, input });
  await Promise.all(unusedSources.map((name) => rm(join(session, name), { recursive: true })));
  await makeReadable(session);
  await rename(join(session, "reader.zip"), reader);
}
