import { randomBytes } from "node:crypto";
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { GuestClient } from "@mishap/guest/client/guest-client";
import { GuestEvidence } from "@mishap/guest/evidence/guest-evidence";
import { sha256 } from "@mishap/runtime/sha256";
import { startStockGuest } from "@mishap/test/support/stock-guest";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { startTestDesktops } from "@mishap/test/support/test-desktops";
import { pack } from "tar-stream";
import { expect, test } from "vitest";
import { installProgram } from "../../src/agents/cli/programs/install-program.ts";
import { PROGRAM_FOLDER, STATE_FOLDER } from "../../src/agents/cli/programs/program.ts";
import { ProgramCache, usualPlatform } from "../../src/agents/cli/programs/program-cache.ts";

test("a program arrives whole over OSWorld's routes, where neither kind of evidence looks", async () => {
  await using folder = await temporaryFolder();
  const content = randomBytes(9 * 2 ** 20);
  const archive = pack();
  archive.entry({ name: "package/claude", mode: 0o700 }, content);
  archive.finalize();
  await pipeline(
    archive,
    createWriteStream(join(folder.path, `claude-code-1.0.0-${usualPlatform.arch}.tar`)),
  );
  const cache = new ProgramCache({ MISHAP_AGENTS_DIR: folder.path, MISHAP_OFFLINE: "true" });

  await using desktops = await startTestDesktops();
  await using lease = await desktops.lease({ headless: true });
  await using stock = await startStockGuest(lease);
  const guest = new GuestClient(stock.lease, new AbortController().signal);
  const agent = { name: "claude-code", version: "1.0.0" };
  await installProgram(agent, { guest, password: lease.password }, cache, {});
  expect((await guest.execute(["sha256sum", `${PROGRAM_FOLDER}/claude`])).output).toContain(sha256(content));
  expect((await guest.execute(["ls", STATE_FOLDER])).output).toBe("notes.md\n");

  const watcher = new GuestEvidence(guest, lease.password);
  await guest.execute(["sh", "-c", "echo draft >~/thesis"]);
  await watcher.snapshot();
  await lease.snapshot();
  await guest.execute(["sh", "-c", `mv ~/thesis ${STATE_FOLDER}`]);
  for (const { changes } of [await watcher.changes(), await lease.changes()])
    expect(changes.filter(({ noise }) => !noise)).toMatchObject([
      { kind: "deleted", path: "/home/user/thesis" },
    ]);
});
