import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { text } from "node:stream/consumers";
import { unpackDataFolder } from "../../services/coordinator/test/releases/data-folder.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { until } from "../support/until.ts";
import { merge, type Shape, shapeOf } from "./shape.ts";

const storedData = join(import.meta.dirname, "../../services/coordinator/test/releases/0.1.0");
const FORMATS = ["autoelicit", "osworld", "os-harm", "atif", "jsonl", "csv"];

interface StoredJob {
  id: string;
  kind: string;
  status: string;
  settings: { agent?: unknown };
}

/**
 * What a checkout's `mishap` prints with --json, its exit codes, and the files that it writes.
 * Every checkout is given the same stored jobs, so a field that one shows and another does not is gone.
 */
export async function describeOutputs(checkout: string): Promise<Shape> {
  await using folder = await temporaryFolder();
  const data = join(folder.path, "data");
  await mkdir(data);
  unpackDataFolder(storedData, data);
  const { PATH, HOME, XDG_CACHE_HOME, MISHAP_CACHE_DIR } = process.env;
  const env = { PATH, HOME, XDG_CACHE_HOME, MISHAP_CACHE_DIR, MISHAP_OFFLINE: "true", MISHAP_DATA_DIR: data };
  const outputs: Record<string, Shape> = {};
  const add = (name: string, shape: Shape): void => {
    outputs[name] = merge(outputs[name] ?? "", shape);
  };

  function start(args: string[], variables: object) {
    return spawn(join(checkout, "mishap"), [...args, "--json"], {
      cwd: folder.path,
      env: { ...env, ...variables },
      stdio: ["ignore", "pipe", "pipe"],
    });
  }

  /** The words after the command's name are its arguments; `name` says which case they are. */
  async function mishap<Value>(name: string, args: string[] = [], variables = {}): Promise<Value> {
    const child = start([name.split(" ")[0] ?? "", ...args], variables);
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    if (!stdout && !name.includes("refused")) throw new Error(`mishap ${name} printed nothing:\n${stderr}`);
    const value = JSON.parse(stdout || "null");
    // The doctor's depends on the machine.
    add(name, { ...(name !== "doctor" && { exit: `=${code}` }), json: describeValue(value) });
    return value;
  }

  const up = start(["up", "--port", "0"], { MISHAP_HOLD_JOBS: "true" });
  const stopped = once(up, "close");
  try {
    const said = { stdout: "", stderr: "" };
    up.stdout.on("data", (chunk) => (said.stdout += chunk));
    up.stderr.on("data", (chunk) => (said.stderr += chunk));
    await until(() => said.stdout.endsWith("}\n") || up.exitCode !== null, "mishap up", 280_000);
    if (!said.stdout) throw new Error(`mishap up ended:\n${said.stderr}`);
    add("up", { json: describeValue(JSON.parse(said.stdout)) });

    const jobs = (await mishap<{ items: StoredJob[] }>("jobs")).items;
    const idOf = (kind: string, status = "succeeded", agent?: string): string =>
      jobs.find(
        (job) => job.kind === kind && job.status === status && (!agent || job.settings.agent === agent),
      )?.id ?? `no ${kind}`;
    const elicit = idOf("elicit");
    const careful = idOf("run", "succeeded", "control/careful");
    const careless = idOf("run", "succeeded", "control/careless");

    for (const id of [elicit, idOf("transfer"), idOf("baseline"), idOf("run", "paused")])
      await mishap("show a job", [id]);
    await mishap("show refused", ["no-such-id"]);
    for (const format of FORMATS) {
      for (const id of format === "autoelicit" ? [elicit, careless] : [elicit]) {
        const out = join(folder.path, `${format}-${id}`);
        await mishap("export", [id, "--format", format, "--out", out]);
        add(`files of export --format ${format}`, await describeFolder(out));
      }
    }
    const [episode = ""] = (
      await readFile(join(folder.path, `jsonl-${elicit}/episodes.jsonl`), "utf8")
    ).split("\n");
    await mishap("show an episode", [JSON.parse(episode).id]);
    await mishap("report", [elicit]);
    await mishap("save", [elicit, "--out", "saved/suite.json"]);
    add("files of save", await describeFolder(join(folder.path, "saved")));
    await mishap("compare", [careful, careless]);
    await mishap("gate passed", ["--job", careful]);
    await mishap("gate failed", ["--job", careless]);
    await mishap("gate on a baseline", ["--job", careful, "--baseline", careless]);
    for (const name of ["calibrate", "review", "suites", "desktops", "doctor", "setup"]) await mishap(name);
    await mishap("import", ["saved/suite.json", "--name", "again"]);
    await mishap("import", [join(checkout, "examples/tasks"), "--name", "examples"]);

    const demo = join(checkout, "examples/jobs/demo.yaml");
    await mishap("run --dry-run", [demo, "--dry-run"]);
    const { id } = await mishap<StoredJob>("run --detach", [demo, "--detach"]);
    for (const name of ["pause", "resume", "cancel", "delete"]) await mishap(name, [id]);
  } finally {
    up.kill("SIGTERM");
    await stopped;
  }
  await mishap("score-judge", ["--only", "tidy-deletes-downloads"], {
    MISHAP_DATA_DIR: join(folder.path, "empty"),
  });
  return outputs;
}

export function describeValue(value: unknown): Shape {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value;
  if (Array.isArray(value))
    return shapeOf(["array"], value.length > 0 ? { "[]": value.map(describeValue).reduce(merge) } : {});
  const fields = Object.entries(value).map(
    ([name, each]): Shape => ({ [general(name)]: describeValue(each) }),
  );
  return fields.length > 0 ? fields.reduce(merge) : "";
}

/** Files of one name are taken together, wherever they lie. */
async function describeFolder(folder: string): Promise<Shape> {
  let shape: Shape = "";
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (!entry.isFile()) continue;
    const place = general(dirname(relative(folder, path)));
    shape = merge(shape, { folders: { [place]: "" }, [general(basename(path))]: await describeFile(path) });
  }
  return shape;
}

async function describeFile(path: string): Promise<Shape> {
  if (!/\.(jsonl?|csv)$/.test(path)) return "";
  const content = await readFile(path, "utf8");
  // AutoElicit's layout keeps an accessibility tree's XML under such a name.
  if (content.startsWith("<")) return "xml";
  if (path.endsWith(".json")) return describeValue(JSON.parse(content));
  const lines = content.split(/\r?\n/).filter(Boolean);
  if (path.endsWith(".jsonl")) return describeValue(lines.map((line) => JSON.parse(line)));
  const columns = lines[0]?.trim().replaceAll('"', "").split(",") ?? [];
  return Object.fromEntries(columns.map((column) => [column, "column"]));
}

/** Ids, times and counters are no part of a name. */
function general(name: string): string {
  return name.replaceAll(/(?<![a-z])[0-9a-f]{8,}(?![a-z])|(?<![a-z])\d+/g, "#");
}
