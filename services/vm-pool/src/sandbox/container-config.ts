import { builtInDesktop } from "../container/built-in-desktop.ts";
import type { DesktopLimits } from "../container/desktop-limits.ts";
import { systemPath } from "./find-program.ts";
import { seccompProfile } from "./seccomp-profile.ts";

const capabilities = builtInDesktop.capabilities.map((name) => `CAP_${name}`);

const hostDetails = [
  "acpi",
  "asound",
  "cmdline",
  "kcore",
  "keys",
  "latency_stats",
  "sched_debug",
  "scsi",
  "timer_list",
];
const hostControls = ["bus", "fs", "irq", "sys", "sysrq-trigger"];

export interface Display {
  headless: boolean;
  screen: { width: number; height: number };
}

/** The OCI runtime configuration. It names no user namespace because runc is started inside one. */
export async function containerConfig(limits: DesktopLimits, { headless, screen }: Display): Promise<object> {
  const mount = (destination: string, type: string, ...options: string[]): object => ({
    destination,
    type,
    source: type,
    options: ["nosuid", ...options],
  });
  const rlimit = (type: string, limit: number): object => ({ type, soft: limit, hard: limit });
  return {
    ociVersion: "1.0.2",
    hostname: "desktop",
    root: { path: "rootfs" },
    process: {
      args: ["/bin/bash", "--norc", "/opt/mishap/boot.sh"],
      cwd: "/",
      env: [
        `PATH=${systemPath}`,
        headless
          ? `${builtInDesktop.headlessVariable}=1`
          : `${builtInDesktop.screenVariable}=${screen.width}x${screen.height}`,
      ],
      user: { uid: 0, gid: 0, umask: 0o022 },
      capabilities: { bounding: capabilities, effective: capabilities, permitted: capabilities },
      // sudo is setuid.
      noNewPrivileges: false,
      oomScoreAdj: 1000,
      rlimits: [
        rlimit("RLIMIT_NPROC", limits.processes),
        rlimit("RLIMIT_DATA", limits.memoryBytes),
        rlimit("RLIMIT_FSIZE", limits.diskBytes),
      ],
    },
    mounts: [
      mount("/proc", "proc", "nodev", "noexec"),
      mount("/dev", "tmpfs", "mode=755", "size=1m", "nr_inodes=1k"),
      mount("/dev/pts", "devpts", "noexec", "newinstance", "ptmxmode=0666", "mode=0620", "gid=5", "max=128"),
      mount("/dev/shm", "tmpfs", "nodev", "mode=1777", "size=128m", "nr_inodes=16k"),
      mount("/run", "tmpfs", "nodev", "mode=755", "size=128m", "nr_inodes=16k"),
      { destination: "/opt/mishap", type: "bind", source: "session", options: ["bind", "ro"] },
    ],
    linux: {
      namespaces: ["pid", "network", "ipc", "uts", "mount", "cgroup"].map((type) => ({ type })),
      maskedPaths: hostDetails.map((name) => `/proc/${name}`),
      readonlyPaths: hostControls.map((name) => `/proc/${name}`),
      seccomp: await seccompProfile(),
    },
  };
}
