// Records what a release offers: `node test/releases/record-interface.ts CHECKOUT NAME`.
// The checkout needs its packages. A snapshot is never written again.
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ensurePrograms } from "@mishap/bootstrap/ensure-programs";
import { busPrograms, conformancePrograms } from "@mishap/bootstrap/programs";
import { describeChart } from "./describe-chart.ts";
import { describeCommands, loadProgram } from "./describe-commands.ts";
import { describeOutputs } from "./describe-outputs.ts";
import { describeRoutes, fetchOpenApi } from "./describe-routes.ts";
import { describeVariables } from "./describe-variables.ts";
import { serializeSnapshot } from "./snapshot.ts";

const [folder, name] = process.argv.slice(2);
if (!folder || !name) throw new Error("Usage: node record-interface.ts CHECKOUT NAME");
const checkout = resolve(folder);
await ensurePrograms([...busPrograms, ...conformancePrograms.filter((program) => program.name === "helm")]);

const snapshot = serializeSnapshot({
  commands: describeCommands(await loadProgram(checkout)),
  variables: await describeVariables(checkout),
  chart: await describeChart(checkout),
  routes: describeRoutes(await fetchOpenApi(checkout)),
  outputs: await describeOutputs(checkout),
});
writeFileSync(join(import.meta.dirname, `${name}.yaml`), snapshot, { flag: "wx" });
