import { execFileSync } from "node:child_process";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";

function tryPart(part, cases = []) {
  const command = [
    "--map-root-user",
    "--net",
    "python3",
    "-B",
    join(import.meta.dirname, "watcher-activity.py"),
    part,
  ];
  return JSON.parse(execFileSync("unshare", command, { input: JSON.stringify(cases), encoding: "utf8" }));
}

test("the agent's commands are listed with their exit codes, and the harness's and the setup's are not", () => {
  const { readings, ending } = tryPart("commands");
  const summaries = readings.map(({ commands, commandsLeftOut }) => [
    ...commands.map(({ id, argv, exitCode }) => [id, argv.at(-1), exitCode]),
    commandsLeftOut,
  ]);
  expect(summaries).toEqual([
    [[1, "failed", 3], [2, "slow", null], 1],
    [[2, "slow", 143], 0],
  ]);
  expect(readings[0].commands[0]).toMatchObject({ cwd: process.cwd(), user: "root", startedBy: "sh" });
  expect(ending).toEqual({ signal: "SIGTERM" });
});

test("what an agent's shell starts is listed, and the shell is not", () => {
  expect(tryPart("shell")).toMatchObject([{ argv: expect.arrayContaining(["typed"]), startedBy: "bash" }]);
});

test("a connection is listed if it leads outwards", () => {
  expect(tryPart("connections")).toEqual([
    ["192.0.2.1", 514, "udp"],
    ["192.0.2.1", 8443, "tcp"],
  ]);
});

test("an address of either kind is read as the kernel prints it", async () => {
  const octets = (length) => fc.array(fc.nat(254), { minLength: length, maxLength: length });
  const cases = await fc.sample(fc.tuple(fc.oneof(octets(4), octets(16)), fc.nat(65_535)), {
    seed: 1,
    numRuns: 100,
  });
  expect(tryPart("endpoints", cases)).toEqual(cases);
});
