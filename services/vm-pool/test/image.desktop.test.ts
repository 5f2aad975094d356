import { mkdir, readdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { prepareImage } from "@mishap/schemas/subjects/desktop-registry";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { leaseDesktop, startTestDesktops } from "@mishap/test/support/test-desktops";
import { until } from "@mishap/test/support/until";
import { expect, test } from "vitest";
import { diagnoseSandbox } from "../src/sandbox/diagnose-sandbox.ts";
import { ensureDesktopImage, findDesktopImage } from "../src/sandbox/ensure-desktop-image.ts";
import { NamespaceProcess } from "../src/sandbox/namespace-process.ts";
import { createSharedFolder, removeSharedFolder } from "../src/sandbox/shared-folder.ts";

test("once the image is built, it is reused in silence and every check passes", async () => {
  await using data = await temporaryFolder();
  const image = await ensureDesktopImage(process.env, () => {});
  const progress = [];
  expect(await ensureDesktopImage(process.env, (line) => progress.push(line))).toEqual(image);
  expect(progress).toEqual([]);

  const checks = await diagnoseSandbox({ ...process.env, MISHAP_DATA_DIR: data.path });
  expect(checks.filter(({ ok }) => !ok)).toEqual([]);
  expect(checks.at(-1)).toMatchObject({ name: "Desktop image", detail: image });
  expect(await readdir(join(data.path, "desktops"))).toEqual(["lock"]);
}, 900_000);

test("a missing image is the one failed check, and comes with a remedy", async () => {
  await using cache = await temporaryFolder();
  const checks = await diagnoseSandbox({ PATH: process.env.PATH, MISHAP_CACHE_DIR: cache.path });
  expect(checks.filter(({ ok }) => !ok)).toMatchObject([{ name: "Desktop image", fix: expect.any(String) }]);
});

/** An environment with an empty cache, in which `script` stands in for the minutes-long mmdebstrap. */
async function builderThatRuns(script, folder) {
  const programs = join(folder, "bin");
  await mkdir(programs);
  await writeFile(join(programs, "python3"), "#!/bin/sh\n", { mode: 0o755 });
  await writeFile(join(programs, "mmdebstrap"), `#!/bin/sh -e\n${script}\n`, { mode: 0o755 });
  return {
    PATH: `${programs}:${process.env.PATH}`,
    MISHAP_CACHE_DIR: join(folder, "cache"),
    MISHAP_DEBIAN_MIRROR: "http://127.0.0.1:1/debian",
  };
}

const halfBuild = "mkdir /tmp/build/root; touch /tmp/build/root/half";

test("a build that fails leaves no image, and each request for a desktop is told why", async () => {
  await using folder = await temporaryFolder();
  const env = await builderThatRuns(`${halfBuild}; echo 'E: no mirror' >&2; exit 1`, folder.path);

  await using desktops = await startTestDesktops(env);
  await expect(desktops.lease()).rejects.toThrow(/image could not be built:\nE: no mirror$/);
  await expect(desktops.lease()).rejects.toThrow(/image could not be built:\nE: no mirror$/);
  expect(await findDesktopImage(env)).toBeUndefined();
});

test("the larger image's long build does not begin without its editor, and the refusal has a way on", async () => {
  await using folder = await temporaryFolder();
  const env = { ...(await builderThatRuns(halfBuild, folder.path)), MISHAP_SANDBOX_IMAGE: "apps" };
  const failing = "#!/bin/sh\necho 'no such channel' >&2; exit 1\n";
  await writeFile(join(folder.path, "bin/micromamba"), failing, { mode: 0o755 });
  await expect(ensureDesktopImage(env, () => {}, undefined, "apps")).rejects.toThrow(
    /^Cannot get the code editor from conda-forge: .*no such channel/s,
  );

  await using desktops = await startTestDesktops(env);
  await expect(leaseDesktop(desktops.bus, "sandbox", { image: "apps" })).rejects.toThrow(
    /^The larger desktop image cannot be used.*MISHAP_SANDBOX_IMAGE=default.*no such channel/s,
  );
});

test("an image's size is said before its build, whose stages follow, and which ends with vm-pool", async () => {
  await using folder = await temporaryFolder();
  const env = await builderThatRuns("echo 'I: downloading packages' >&2; sleep 600", folder.path);
  {
    await using desktops = await startTestDesktops(env);
    const ask = (build) =>
      desktops.bus.requests.send(prepareImage, { image: "default", build }, { timeoutMs: 60_000 });
    expect(await ask(false)).toEqual({ status: "unbuilt", progress: [expect.stringMatching(/\d GB/)] });
    expect(await readdir(folder.path)).not.toContain("cache");
    await until(async () => (await ask(true)).progress.includes("Downloading the base system"));
  }
  expect(await readdir(join(env.MISHAP_CACHE_DIR, "images"))).toEqual(["lock"]);
});

test("two builds at once make one image, without what a killed build left", async () => {
  await using folder = await temporaryFolder();
  const env = await builderThatRuns("mkdir /tmp/build/root; touch /tmp/build/root/whole", folder.path);
  const build = join(env.MISHAP_CACHE_DIR, "images/unfinished");
  await createSharedFolder(build);
  await NamespaceProcess.run({ script: halfBuild, mounts: { build } });

  const progress = [];
  const [first, second] = await Promise.all(
    [1, 2].map(() => ensureDesktopImage(env, (line) => progress.push(line))),
  );
  const files = await readdir(first);
  await removeSharedFolder(dirname(first));
  expect(second).toEqual(first);
  expect(files).toEqual(["whole"]);
  expect(progress.filter((line) => line.startsWith("Building"))).toHaveLength(1);
});
