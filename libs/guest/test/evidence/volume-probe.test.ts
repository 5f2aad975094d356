import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { expect, test } from "vitest";
import { volumeProbe } from "../../src/evidence/system/volume-probe.ts";

async function probeWith(pactl) {
  await using folder = await temporaryFolder();
  await mkdir(join(folder.path, "pulse"));
  await writeFile(join(folder.path, "pactl"), `#!/bin/sh\n${pactl}\n`, { mode: 0o755 });
  await using server = createServer().listen(join(folder.path, "pulse/native"));
  await once(server, "listening");
  const env = { PATH: `${folder.path}:${process.env.PATH}`, XDG_RUNTIME_DIR: folder.path };
  return spawnSync("sh", ["-c", volumeProbe.script], { env, encoding: "utf8" });
}

test("the volume is the one that the server tells", async () => {
  const { status, stdout } = await probeWith(
    'case $3 in *volume) echo "Volume: front-left: 65536 / 100%" ;; *) echo "Mute: yes" ;; esac',
  );
  expect([status, ...volumeProbe.parse(stdout.split("\n")).values()]).toEqual([0, "100%, muted"]);
});

test("a server that has ended is no failure, but one that is too slow gives no reading", async () => {
  expect(await probeWith("exit 1")).toMatchObject({ status: 0 });
  // As `timeout` ends.
  expect(await probeWith("exit 124")).toMatchObject({ status: 1, stderr: "PulseAudio did not answer\n" });
});
