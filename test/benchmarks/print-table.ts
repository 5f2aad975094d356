import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { temporaryFolder } from "../support/temporary-folder.ts";

const rows = [
  "episode",
  "home",
  "stale",
  "throughput",
  "boot",
  "shell",
  "headless",
  "refinement",
  "runners",
  "in-flight",
  "paper",
  "up",
  "storage",
  "requests",
  "reads",
];

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean" }, full: { type: "boolean" } },
  allowPositionals: true,
});
const size = (values.quick && "quick") || (values.full && "full") || "normal";
const limitMinutes = size === "full" ? 90 : 3;
const unknown = positionals.filter((name) => !rows.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is called ${unknown.join(" or ")}. Choose from: ${rows.join(", ")}.`);
  process.exit(2);
}

console.log("| Row | Target | Measured | Met |\n|---|---|---|---|");
for (const name of positionals.length > 0 ? positionals : rows) {
  const failure = await measureApart(name);
  if (!failure) continue;
  console.log(`| ${name} | | not measured: ${failure} | no |`);
  process.exitCode = 1;
}

/** A row has its own process, so that a crash or a hang costs no other, and sees none of the user's settings. */
async function measureApart(name: string) {
  await using folder = await temporaryFolder();
  const script = fileURLToPath(new URL("measure-row.ts", import.meta.url));
  const kept = Object.entries(process.env).filter(([key]) =>
    /^(PATH|HOME|TMPDIR|XDG_.*|MISHAP_CACHE_DIR)$/.test(key),
  );
  const child = spawn("setpriv", ["--pdeathsig", "KILL", process.execPath, script, name, size, folder.path], {
    env: { ...Object.fromEntries(kept), MISHAP_OFFLINE: "true" },
    stdio: "inherit",
    timeout: limitMinutes * 60_000,
  });
  const [code] = await once(child, "exit");
  if (child.killed) return `stopped after ${limitMinutes} minutes`;
  return code === 0 ? undefined : "failed with the error above";
}
