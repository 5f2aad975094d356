import { existsSync } from "node:fs";
import { totalmem } from "node:os";
import { basename, resolve } from "node:path";
import { type Environment, positiveInteger, readEnvironment } from "@mishap/runtime/environment";
import type { DesktopListing } from "@mishap/schemas/tasks/desktop-offer";
import { z } from "zod";
import { ProviderUnavailable } from "../provider.ts";
import { type Launch, type Launcher, LaunchRefused } from "../vm/launcher.ts";
import type { MachineAddress } from "../vm/machine.ts";
import type { VmSettings } from "../vm/read-vm-settings.ts";
import { ProgramFailed, runProgram } from "./run-program.ts";

const bytesPerMachine = 5 * 1024 ** 3;
const Container = z.object({ ID: z.string(), Names: z.string(), State: z.string() });

/** OSWorld's Docker image, which boots its disk under QEMU. Labels cannot change, so names hold the expiry. */
export class DockerLauncher implements Launcher {
  readonly cap: number;
  readonly image: string;
  readonly lifetimeMs = undefined;
  readonly #env: Environment;
  readonly #owner: string;
  readonly #guestPort: string;
  readonly #options: string[];

  constructor(env: Environment, { deployment, guestPort }: VmSettings) {
    const values = readEnvironment(env, {
      MISHAP_DOCKER_DISK: z.string(),
      MISHAP_DOCKER_IMAGE: z.string().default("happysixd/osworld-docker"),
      MISHAP_DOCKER_MAX_CONTAINERS: positiveInteger.default(
        Math.max(1, Math.floor(totalmem() / bytesPerMachine)),
      ),
    });
    this.cap = values.MISHAP_DOCKER_MAX_CONTAINERS;
    this.image = basename(values.MISHAP_DOCKER_DISK);
    this.#env = env;
    this.#owner = `mishap.owner=${deployment}`;
    this.#guestPort = `${guestPort}/tcp`;
    this.#options = [
      ...["--label", this.#owner, "--publish", `127.0.0.1::${this.#guestPort}`, "--cap-add", "NET_ADMIN"],
      ...["--env", "DISK_SIZE=32G", "--env", "RAM_SIZE=4G", "--env", "CPU_CORES=4"],
      ...(existsSync("/dev/kvm") ? ["--device", "/dev/kvm"] : ["--env", "KVM=N"]),
      ...["--mount", `type=bind,source=${resolve(values.MISHAP_DOCKER_DISK)},target=/System.qcow2,readonly`],
      values.MISHAP_DOCKER_IMAGE,
    ];
  }

  launch({ token, expiresAt }: Launch): Promise<string> {
    const identity = ["--name", containerName(token, expiresAt), "--label", `mishap.launch=${token}`];
    return this.#docker("create", ...identity, ...this.#options).then(
      (id) => id.slice(0, 12),
      (error) => {
        throw error instanceof ProgramFailed ? new LaunchRefused(error.message) : error;
      },
    );
  }

  async bringUp(id: string): Promise<MachineAddress> {
    await this.#docker("start", id);
    const published = await this.#docker("port", id, this.#guestPort);
    const port = /^127\.0\.0\.1:(\d+)$/m.exec(published)?.[1];
    if (!port) throw new Error(`Docker did not publish the guest's port on loopback: ${published}`);
    return { host: "127.0.0.1", port: Number(port) };
  }

  async extend(id: string, expiresAt: Date): Promise<void> {
    await this.#docker("rename", id, containerName(id, expiresAt));
  }

  async terminate(id: string): Promise<void> {
    await this.#docker("rm", "--force", "--volumes", id).catch((error) => {
      if (!/No such container|already in progress/.test(error.message)) throw error;
    });
  }

  async list(token?: string): Promise<DesktopListing[]> {
    const labels = [this.#owner, ...(token ? [`mishap.launch=${token}`] : [])];
    const filters = labels.flatMap((label) => ["--filter", `label=${label}`]);
    const lines = await this.#docker("ps", "--all", ...filters, "--format", "{{json .}}");
    return (lines.match(/.+/g) ?? []).map((line) => {
      const { ID, Names, State } = Container.parse(JSON.parse(line));
      const expiry = /-until-(\d{13})$/.exec(Names)?.[1];
      const expiresAt = expiry ? new Date(Number(expiry)).toISOString() : null;
      return { id: ID, provider: "docker", state: State, jobId: null, expiresAt };
    });
  }

  /** The engine may be restarting, or still pulling the image. */
  mayPass(error: unknown): boolean {
    return !(error instanceof ProviderUnavailable || error instanceof LaunchRefused);
  }

  [Symbol.dispose](): void {}

  #docker(...args: string[]): Promise<string> {
    return runProgram(["docker", ...args], this.#env);
  }
}

function containerName(unique: string, expiresAt: Date): string {
  return `mishap-${unique}-until-${expiresAt.getTime()}`;
}
