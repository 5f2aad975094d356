import { ensurePrograms } from "../bootstrap/src/ensure-programs.js";
import { handOver } from "../bootstrap/src/hand-over.js";
import { busPrograms, sandboxPrograms, testPrograms } from "../bootstrap/src/programs.js";
import { withWorkspace } from "../bootstrap/src/with-workspace.js";
import { runStep } from "./run-step.js";

await withWorkspace(async (node) => {
  await ensurePrograms([...busPrograms, ...sandboxPrograms, ...testPrograms]);
  if (!runStep(node, ["mishap", "setup"])) throw new Error("The benchmarks need a working sandbox.");
  await handOver(node, process.argv.slice(2));
});
