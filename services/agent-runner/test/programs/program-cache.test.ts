import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readdir, readFile, symlink } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { CallFailed, JobBlocked } from "@mishap/schemas/common/call-errors";
import { pinnedVersions } from "@mishap/schemas/episodes/cli-agent";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { pack } from "tar-stream";
import { expect, test } from "vitest";
import { ProgramCache } from "../../src/agents/cli/programs/program-cache.ts";

const name = "@anthropic-ai/claude-code-linux-x64";
const platform = { arch: "x64", python: "3.11" };

/** A registry with one package, and a cache whose real npm and pip are pointed at it. */
async function startRegistry(failures = []) {
  const folder = await temporaryFolder();
  const ran = join(folder.path, "ran");
  const scripts = Object.fromEntries(["prepack", "prepare", "postinstall"].map((at) => [at, `touch ${ran}`]));
  const packing = pack();
  packing.entry({ name: "package/package.json" }, JSON.stringify({ name, version: "1.0.0", scripts }));
  packing.finalize();
  const tar = await buffer(packing);
  const packed = gzipSync(tar);
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const integrity = `sha512-${createHash("sha512").update(packed).digest("base64")}`;
    const release = (version) => [
      version,
      { name, version, dist: { tarball: `${origin}/a.tgz`, integrity } },
    ];
    const versions = Object.fromEntries(["1.0.0", pinnedVersions["claude-code"]].map(release));
    if (failures.length > 0) response.writeHead(failures.shift()).end();
    else if (url === "/a.tgz") response.end(packed);
    else if (url.startsWith("/simple/"))
      response
        .setHeader("content-type", "text/html")
        .end('<a href="/mini_swe_agent-1.0.0-py3-none-any.whl">a</a>');
    else response.end(JSON.stringify({ name, versions }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const env = {
    PATH: process.env.PATH,
    HOME: folder.path,
    MISHAP_AGENTS_DIR: join(folder.path, "agents"),
    NPM_CONFIG_REGISTRY: origin,
    NPM_CONFIG_GLOBALCONFIG: "/dev/null",
    PIP_CONFIG_FILE: "/dev/null",
    PIP_INDEX_URL: `${origin}/simple`,
  };
  return {
    tar,
    requests,
    hasRunScript: () => existsSync(ran),
    kept: async () =>
      (await readdir(env.MISHAP_AGENTS_DIR, { recursive: true })).filter((it) => it.endsWith("tar")),
    get: (agent, { patienceMs = 0, ...more } = {}) =>
      new ProgramCache({ ...env, ...more }).get({ name: "claude-code", ...agent }, platform, {
        logger: { warn() {} },
        patienceMs,
      }),
    async [Symbol.asyncDispose]() {
      server.close();
      await folder[Symbol.asyncDispose]();
    },
  };
}

test("runners that want one program wait out an outage, fetch it once, and then need no registry", async () => {
  await using registry = await startRegistry([503]);
  const agent = { version: "1.0.0" };
  await expect(registry.get(agent, { MISHAP_OFFLINE: "true" })).rejects.toThrow(
    "mishap fetch claude-code@1.0.0",
  );
  expect(registry.requests).toEqual([]);

  const archives = await Promise.all([1, 2, 3].map(() => registry.get(agent, { patienceMs: 60_000 })));
  archives.push(await registry.get(agent, { MISHAP_OFFLINE: "true" }));
  for (const { path } of archives) expect(await readFile(path)).toEqual(registry.tar);
  expect(registry.requests.filter((url) => url === "/a.tgz")).toHaveLength(1);
  expect(registry.hasRunScript()).toBe(false);
});

test.each([
  ["another package than the pinned one", {}, [], JobBlocked, "is not the package that its makers published"],
  ["a version that npm lacks", { version: "9.9.9" }, [], CallFailed, `has no ${name}@9.9.9`],
  ["a refusal", { version: "1.0.0" }, [403], JobBlocked, /^npm could not fetch.*403(?!.*outlasts)/],
  ["a version that pip lacks", { name: "mini-swe-agent", version: "9.9.9" }, [], CallFailed, "no wheel of"],
  ["pip's outage", { name: "mini-swe-agent" }, [503], JobBlocked, "outlasts MISHAP_OUTAGE_SECONDS"],
])("%s is named, and nothing is kept", async (_, agent, failures, kind, reason) => {
  await using registry = await startRegistry(failures);
  const error = await registry.get(agent).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(kind);
  expect(error.message).toMatch(reason);
  expect(await registry.kept()).toEqual([]);
});

test("a runner without npm says so", async () => {
  await using registry = await startRegistry();
  await using empty = await temporaryFolder();
  await symlink("/usr/bin/setpriv", join(empty.path, "setpriv"));
  await expect(registry.get({}, { PATH: empty.path })).rejects.toThrow("needs npm");
});
