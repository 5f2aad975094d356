import { readFile } from "node:fs/promises";
import { userInfo } from "node:os";
import { join } from "node:path";
import type { Environment } from "@mishap/runtime/environment";
import { errorMessage } from "@mishap/runtime/error-message";
import { createLogger } from "@mishap/runtime/logger";
import { findProgram } from "./find-program.ts";
import { idRange } from "./id-range.ts";
import { NamespaceProcess } from "./namespace-process.ts";
import { claimReplicaFolder, desktopPrefix, desktopsFolder } from "./replica-folder.ts";
import { createSharedFolder } from "./shared-folder.ts";

export interface Diagnosis {
  name: string;
  ok: boolean;
  detail: string;
  fix?: string;
}

/** Whether this machine can run a sandbox. Checks that depend on a failed one are left out. */
export async function diagnoseHost(env: Environment): Promise<Diagnosis[]> {
  if (process.platform !== "linux") {
    const detail = `The sandbox needs Linux, and this is ${process.platform}`;
    return [{ name: "Linux", ok: false, detail, fix: "Run Mishap in a Linux virtual machine, or in WSL 2." }];
  }
  const checks = [{ name: "Linux", ok: true, detail: process.arch }, checkPrograms(env), await checkIds()];
  for (const probe of [checkNamespaces, checkOverlay])
    if (checks.every(({ ok }) => ok)) checks.push(await probe(env));
  return checks;
}

async function check(
  name: string,
  probe: () => Promise<string>,
  fix: () => string | Promise<string>,
): Promise<Diagnosis> {
  try {
    return { name, ok: true, detail: await probe() };
  } catch (error) {
    return { name, ok: false, detail: errorMessage(error), fix: await fix() };
  }
}

function checkPrograms(env: Environment): Diagnosis {
  const name = "Sandbox programs";
  const packages = {
    runc: "runc",
    unshare: "util-linux",
    setpriv: "util-linux",
    flock: "util-linux",
    mount: "mount",
    bash: "bash",
    perl: "perl-base",
    ...(userInfo().uid !== 0 && { newuidmap: "uidmap", newgidmap: "uidmap" }),
  };
  const missing = new Map(Object.entries(packages).filter(([program]) => !findProgram(program, env)));
  if (missing.size === 0) return { name, ok: true, detail: Object.keys(packages).join(", ") };
  const fix = `Run: sudo apt-get install ${[...new Set(missing.values())].join(" ")}`;
  return { name, ok: false, detail: `Not installed: ${[...missing.keys()].join(", ")}`, fix };
}

function checkIds(): Promise<Diagnosis> {
  const range = "1000000000-1000065535";
  return check(
    "Subordinate ids",
    async () => `Guests run under the ids from ${(await idRange()).uid}`,
    () =>
      `Give the user a range that nobody else has: sudo usermod --add-subuids ${range} --add-subgids ${range} ${userInfo().username}`,
  );
}

/** Kernel settings, each with the value that forbids user namespaces and one that allows them. */
const switches = [
  ["kernel.apparmor_restrict_unprivileged_userns", "1", "0"],
  ["kernel.unprivileged_userns_clone", "0", "1"],
  ["user.max_user_namespaces", "0", "15000"],
] as const;

function checkNamespaces(): Promise<Diagnosis> {
  return check(
    "User namespaces",
    () => NamespaceProcess.run({ script: "unshare --net --ipc --uts true" }).then(() => "Allowed"),
    async () => {
      for (const [name, forbids, allows] of switches) {
        const value = await readFile(`/proc/sys/${name.replace(".", "/")}`, "utf8").catch(() => "");
        if (value.trim() === forbids)
          return `This system restricts them. Run: sudo sysctl -w ${name}=${allows}`;
      }
      return "Inside a container, run it with --privileged. Elsewhere, look for a security policy that forbids them.";
    },
  );
}

function checkOverlay(env: Environment): Promise<Diagnosis> {
  const script = `
    cd /tmp/probe; mkdir -p lower/old upper work merged
    mount -t overlay -o userxattr,volatile,lowerdir=lower,upperdir=upper,workdir=work overlay merged
    rmdir merged/old; mkdir merged/old`;
  return check(
    "Overlay file system",
    async () => {
      const silent = createLogger({ MISHAP_LOG_LEVEL: "silent" });
      await using folder = await claimReplicaFolder(desktopsFolder(env), silent);
      const probe = join(folder.path, `${desktopPrefix}probe`);
      await createSharedFolder(probe);
      await NamespaceProcess.run({ script, mounts: { probe } });
      return `Works in ${desktopsFolder(env)}`;
    },
    () =>
      "It needs Linux 5.11 or later, and MISHAP_DATA_DIR on a local file system such as ext4, XFS or Btrfs.",
  );
}
