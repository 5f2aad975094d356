// Builds what `npm pack` puts in the client's tarball. Node strips no types under node_modules, and
// libs/schemas is private, so it gets JavaScript, and its own copy of the schemas' types.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { projectFolder } from "../bootstrap/src/folders.js";
import { withWorkspace } from "../bootstrap/src/with-workspace.js";
import { runStep } from "./run-step.js";

const dist = join(projectFolder, "libs", "client", "dist");
const schemas = join(dist, "schemas", "src");

await withWorkspace(async () => {
  rmSync(dist, { recursive: true, force: true });
  if (!runStep("tsc", ["--project", "libs/client"])) throw new Error("The client does not compile.");
  for (const name of readdirSync(dist, { recursive: true, encoding: "utf8" })) {
    const file = join(dist, name);
    if (file.endsWith(".js") && file.startsWith(schemas)) rmSync(file);
    if (!file.endsWith(".d.ts")) continue;
    const types = readFileSync(file, "utf8")
      .replaceAll(/"@mishap\/schemas\/(.+?)"/g, `"${relative(dirname(file), schemas)}/$1.js"`)
      .replaceAll(/"(\..+?)\.ts"/g, '"$1.js"');
    writeFileSync(file, types);
  }
  copyFileSync(join(projectFolder, "LICENSE"), join(dist, "LICENSE"));
});
