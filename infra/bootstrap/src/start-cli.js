import { fileURLToPath } from "node:url";
import { handOver } from "./hand-over.js";
import { useSharedPrograms } from "./shared-programs.js";
import { withWorkspace } from "./with-workspace.js";

const cli = new URL("load-cli.js", import.meta.url);

useSharedPrograms();
await withWorkspace((node) =>
  node === process.execPath
    ? import(cli.href)
    : handOver(node, [fileURLToPath(cli), ...process.argv.slice(2)]),
);
