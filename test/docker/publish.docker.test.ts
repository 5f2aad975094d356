import { cp, mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { programsFolder, projectFolder } from "@mishap/bootstrap/folders";
import { tiedToThisProcess } from "@mishap/bootstrap/tied-to-this-process";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { buildStandInImage, type Image } from "../cluster/images/build-images.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { until } from "../support/until.ts";
import { type Engine, startEngine } from "./start-engine.ts";

const { version } = manifest;
/** On the engine's own loopback. */
const registry = "127.0.0.1:5000";
const resources = new AsyncDisposableStack();
let engine: Engine;
let folder: string;
let debian: Image;

const docker = (...args: string[]): Promise<string> => engine.run("docker", args);
const pushed = async (): Promise<string[]> =>
  JSON.parse(await engine.run("curl", ["--silent", `http://${registry}/v2/_catalog`])).repositories;

beforeAll(async () => {
  folder = resources.use(await temporaryFolder()).path;
  debian = await buildStandInImage("postgres");
  engine = resources.use(await startEngine());
  await startRegistry();
  await shortenBuilds();
});
afterAll(() => resources.disposeAsync());

async function startRegistry(): Promise<void> {
  const settings = join(folder, "registry.yml");
  const storage = { filesystem: { rootdirectory: join(folder, "registry") } };
  await writeFile(settings, JSON.stringify({ version: "0.1", storage, http: { addr: registry } }));
  const [program, ...args] = [...engine.enterNetwork, "docker-registry", "serve", settings];
  const server = execa(...tiedToThisProcess(program, args), { reject: false, stdio: "ignore" });
  resources.defer(async () => void (server.kill() && (await server)));
  await until(() => pushed().catch(() => undefined), "the registry");
}

/** The engine reaches no mirror, so what installs is a stub, for the Dockerfile and for the desktop alike. */
async function shortenBuilds(): Promise<void> {
  await docker("load", "--input", debian.archive);
  const stubs = join(folder, "stubs");
  await mkdir(stubs);
  const scripts = {
    "apt-get": "exit $APT_STATUS",
    npx: "",
    node: "mkdir apps/console/dist",
    python3: "",
    micromamba: `while [ "$1" != --prefix ]; do shift; done; mkdir -p "$2/bin" "$2/share/code-server/lib/vscode"
      touch "$2/bin/node" "$2/share/code-server/LICENSE" "$2/share/code-server/ThirdPartyNotices.txt"`,
    mmdebstrap: `mkdir -p /tmp/build/root/etc; echo "$@" | grep -c chromium >/tmp/build/root/etc/browsers || true`,
  };
  for (const [name, script] of Object.entries(scripts))
    await writeFile(join(stubs, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });

  for (const name of ["python3", "micromamba", "mmdebstrap"])
    await cp(join(stubs, name), join(folder, "bin", name));
  await mkdir(join(folder, "cache"));
  await symlink(programsFolder(), join(folder, "cache/programs"));
}

async function buildBase(aptStatus: number): Promise<void> {
  const steps = [
    `FROM ${debian.name}`,
    "COPY apt-get npx node /usr/local/bin/",
    `ENV APT_STATUS=${aptStatus}`,
  ];
  await writeFile(join(folder, "stubs/Dockerfile"), steps.join("\n"));
  await docker("build", "--tag=node:24-bookworm-slim", join(folder, "stubs"));
}

function publish(tag: string, project = projectFolder): Promise<string> {
  return engine.run(join(project, "infra/publish.sh"), [tag, `${registry}/Owner`, "--plain-http"], {
    PATH: `${folder}/bin:${engine.PATH}`,
    MISHAP_CACHE_DIR: join(folder, "cache"),
  });
}

test.each([
  ["package.json", /"version": ".*"/, '"version": "9.9.9"', "the version in package.json"],
  ["infra/helm/mishap/Chart.yaml", /^version: .*/m, "version: 9.9.9", "the version in Chart.yaml"],
  ["infra/helm/mishap/Chart.yaml", /^appVersion: .*/m, 'appVersion: "9.9.9"', "the appVersion in Chart.yaml"],
])("a tag is refused if %s differs at %s", async (file, line, other, field) => {
  await using copy = await temporaryFolder();
  for (const path of ["package.json", "infra/publish.sh", "infra/helm"])
    await cp(join(projectFolder, path), join(copy.path, path), { recursive: true });
  await writeFile(
    join(copy.path, file),
    (await readFile(join(copy.path, file), "utf8")).replace(line, other),
  );
  await expect(publish(`v${version}`, copy.path)).rejects.toMatchObject({
    exitCode: 2,
    stderr: `The tag is v${version}, but ${field} is 9.9.9. Nothing was published.`,
  });
});

test("a build that fails publishes nothing", async () => {
  await buildBase(100);
  await expect(publish(`v${version}`)).rejects.toThrow("returned a non-zero code: 100");
  expect(await pushed()).toEqual([]);
});

test("the published chart names the published images, which can be pulled", async () => {
  await buildBase(0);
  await publish(`v${version}`);
  expect(await pushed()).toEqual(["owner/charts/mishap", "owner/mishap", "owner/mishap-desktop"]);

  const chart = [`oci://${registry}/owner/charts/mishap`, `--version=${version}`, "--plain-http"];
  const rendered = await engine.run("helm", ["template", ...chart]);
  const [services, desktop] = ["mishap", "mishap-desktop"].map(
    (name) => `${registry}/owner/${name}:${version}`,
  );
  const images = [services, desktop, `${desktop}-apps`];
  expect(new Set(rendered.match(/127\.0\.0\.1:5000[^"\s]+/g))).toEqual(new Set(images));

  await docker("rmi", ...images);
  for (const image of images) await docker("pull", image);
  const read = async (image: string, path: string): Promise<string> => {
    await docker("cp", `${await docker("create", image)}:${path}`, join(folder, "read"));
    return readFile(join(folder, "read"), "utf8");
  };
  expect(JSON.parse(await read(services, "/app/package.json"))).toEqual(manifest);
  expect(await read(desktop, "/etc/browsers")).toBe("0\n");
  expect(await read(`${desktop}-apps`, "/etc/browsers")).toBe("1\n");
});
