import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { kindOf, kindOfStatus } from "@mishap/runtime/failures/failure-kind";
import { jsonIn } from "@mishap/runtime/json-in";
import { CallFailed, JobBlocked, Outage } from "@mishap/schemas/common/call-errors";
import { z } from "zod";
import type { Download } from "./program.ts";

const Failure = z.object({ error: z.object({ code: z.string(), summary: z.string() }) });

/**
 * Through the host's own npm, so that its registries, logins and proxies apply. npm checks the package against the
 * registry's checksum, and `checksum` checks the registry.
 */
export function fromNpm(spec: string, checksum?: string): Download["fetch"] {
  return async (file, { folder, run }) => {
    const options = [
      "--json",
      "--ignore-scripts",
      "--no-update-notifier",
      "--fetch-retries=0",
      "--cache=npm",
    ];
    const { code, output, errors } = await run(["npm", "pack", ...options, spec]);
    if (code !== 0) throw failure(spec, output, errors);
    const [packed = ""] = (await readdir(folder)).filter((name) => name.endsWith(".tgz"));
    const hash = createHash("sha512");
    await pipeline(createReadStream(join(folder, packed)), hash);
    if (checksum && checksum !== `sha512-${hash.digest("base64")}`)
      throw new JobBlocked(`${spec} is not the package that its makers published. Check npm's registry`);
    await pipeline(createReadStream(join(folder, packed)), createGunzip(), createWriteStream(file));
  };
}

function failure(spec: string, output: string, errors: string): Error {
  const { code = "", summary = errors.trim().slice(-300) } =
    Failure.safeParse(jsonIn(output)).data?.error ?? {};
  if (code === "ETARGET" || code === "E404") return new CallFailed(`npm's registry has no ${spec}`);
  const status = /^E(\d{3})$/.exec(code)?.[1];
  const kind = status ? kindOfStatus(Number(status)) : kindOf(Object.assign(new Error(), { code }));
  const mayPass = kind === "passing" || /TIMEOUT|^FETCH_ERROR$|^EINTEGRITY$/.test(code);
  return new (mayPass ? Outage : JobBlocked)(`npm could not fetch ${spec}: ${summary.split("\n")[0]}`);
}
