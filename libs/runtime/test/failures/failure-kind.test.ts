import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { CallFailed, ConductStopped, JobBlocked, Outage } from "@mishap/schemas/common/call-errors";
import { freePort } from "@mishap/test/support/free-port";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { expect, test } from "vitest";
import { kindOf, kindOfStatus, neverConnected, withRemedy } from "../../src/failures/failure-kind.ts";

const coded = (code) => Object.assign(new Error("Words"), { code });
const aws = (name, httpStatusCode) =>
  Object.assign(new Error("Words"), { name, $metadata: { httpStatusCode } });

test.each([
  [new Outage("Away"), "passing"],
  [new JobBlocked("No key"), "operator"],
  [new CallFailed("Invalid", { cause: coded("ECONNRESET") }), "own"],
  [new ConductStopped("Stopped"), "conduct"],
  [coded("57P01"), "passing"],
  [new Error("Connection terminated unexpectedly"), "passing"],
  [coded("53100"), "operator"],
  [coded("28P01"), "operator"],
  [coded("23505"), undefined],
  [coded("ENOENT"), undefined],
  [aws("VcpuLimitExceeded", 400), "passing"],
  [aws("InternalError", 500), "passing"],
  [new Error("RunInstances failed", { cause: aws("RequestExpired", 400) }), "operator"],
  [aws("AccessDenied", 403), "operator"],
  [aws("InvalidParameterValue", 400), "own"],
  [new TypeError("x is not a function"), undefined],
  ["not even an error", undefined],
])("%o is of the kind %s", (error, kind) => {
  expect(kindOf(error)).toBe(kind);
});

test("HTTP statuses", () => {
  const statuses = [400, 401, 402, 403, 404, 408, 413, 429, 500, 502, 503, 529];
  expect(Object.groupBy(statuses, kindOfStatus)).toEqual({
    own: [400, 404, 413],
    operator: [401, 402, 403],
    passing: [408, 429, 500, 502, 503, 529],
  });
});

test("a closed port and a missing socket pass, and nothing was sent to them", async () => {
  await using folder = await temporaryFolder();
  const refused = await fetch(`http://127.0.0.1:${await freePort()}`).catch((error) => error);
  const [missing] = await once(connect(join(folder.path, "socket")), "error");
  for (const error of [refused, missing])
    expect([kindOf(error), neverConnected(error)]).toEqual(["passing", true]);
  expect(neverConnected(coded("ECONNRESET"))).toBe(false);
});

test("a full disk is the operator's, and comes with its remedy", async () => {
  const error = await writeFile("/dev/full", "x").catch((thrown) => thrown);
  expect(kindOf(error)).toBe("operator");
  expect(withRemedy(error)).toMatch(/no space left on device.*Make room on the disk, then resume the job\.$/);
});
