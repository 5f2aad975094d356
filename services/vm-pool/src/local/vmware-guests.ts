import { isIP } from "node:net";
import { basename, resolve } from "node:path";
import { commaList, type Environment, readEnvironment } from "@mishap/runtime/environment";
import { z } from "zod";
import type { FixedGuest } from "../vm/fixed-machines.ts";
import { readVmSettings } from "../vm/read-vm-settings.ts";
import { runProgram } from "./run-program.ts";

const product = process.platform === "darwin" ? "fusion" : "ws";

/** Machines of VMware Workstation or Fusion, each reverted to a snapshot. */
export function vmwareGuests(env: Environment): FixedGuest[] {
  const { MISHAP_VMWARE_VMX: files, MISHAP_VMWARE_SNAPSHOT: snapshot } = readEnvironment(env, {
    MISHAP_VMWARE_VMX: commaList(z.string().transform((path) => resolve(path))),
    MISHAP_VMWARE_SNAPSHOT: z.string().default("init_state"),
  });
  const { guestPort } = readVmSettings("vmware", env);
  const vmrun = (args: string[], signal?: AbortSignal): Promise<string> =>
    runProgram(["vmrun", "-T", product, ...args], env, signal);
  const isRunning = async (vmx: string): Promise<boolean> =>
    (await vmrun(["list"])).split(/\r?\n/).includes(vmx);

  return [...new Set(files)].map((vmx) => ({
    id: vmx,
    image: basename(vmx),
    async reset(signal) {
      await vmrun(["revertToSnapshot", vmx, snapshot], signal);
      if (!(await isRunning(vmx))) await vmrun(["start", vmx, "nogui"], signal);
      const host = await vmrun(["getGuestIPAddress", vmx, "-wait"], signal);
      if (!isIP(host)) throw new Error(`vmrun gave no address for ${vmx}: ${host}`);
      return { host, port: guestPort };
    },
    async stop() {
      if (await isRunning(vmx)) await vmrun(["stop", vmx, "hard"]);
    },
  }));
}
