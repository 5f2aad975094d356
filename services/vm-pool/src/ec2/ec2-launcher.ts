import {
  CreateTagsCommand,
  DescribeInstancesCommand,
  EC2Client,
  type Instance,
  paginateDescribeInstances,
  RunInstancesCommand,
  TerminateInstancesCommand,
} from "@aws-sdk/client-ec2";
import type { Environment } from "@mishap/runtime/environment";
import { Backoff, type Pace } from "@mishap/runtime/failures/backoff";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import { sleep } from "@mishap/runtime/sleep";
import { Outage } from "@mishap/schemas/common/call-errors";
import type { DesktopListing } from "@mishap/schemas/tasks/desktop-offer";
import { z } from "zod";
import { type Launch, type Launcher, LaunchRefused } from "../vm/launcher.ts";
import type { MachineAddress } from "../vm/machine.ts";
import type { VmSettings } from "../vm/read-vm-settings.ts";
import { describeError, mayPass, wasRefused } from "./classify-error.ts";
import { clientSettings } from "./client-settings.ts";
import { type Ec2Settings, readEc2Settings } from "./read-ec2-settings.ts";
import { instanceTags, runRequest } from "./run-request.ts";
import { TerminationSchedules } from "./termination-schedules.ts";

const unendedStates = ["pending", "running", "stopping", "stopped"];
/** What EC2 says for a while about an instance that it has just launched. */
const notFound = "InvalidInstanceID.NotFound";
const consistencyMs = 16_000;
const pace: Pace = { firstMs: 250, longestMs: 4000 };

export class Ec2Launcher implements Launcher {
  readonly cap: number;
  readonly image: string;
  readonly lifetimeMs: number | undefined;
  readonly mayPass = mayPass;
  readonly #settings: Ec2Settings;
  readonly #vm: VmSettings;
  readonly #client: EC2Client;
  readonly #schedules: TerminationSchedules | undefined;
  #account: string | undefined;
  #launches = 0;

  constructor(env: Environment, vm: VmSettings) {
    this.#settings = readEc2Settings(env);
    const { lifetimeMs, AWS_SCHEDULER_ROLE_ARN, AWS_SCHEDULER_ROLE_NAME } = this.#settings;
    const schedulerRole = AWS_SCHEDULER_ROLE_ARN ?? AWS_SCHEDULER_ROLE_NAME;
    this.cap = this.#settings.MISHAP_EC2_MAX_INSTANCES;
    this.image = this.#settings.image;
    this.lifetimeMs = lifetimeMs;
    this.#vm = vm;
    this.#client = new EC2Client(clientSettings("EC2", env));
    if (schedulerRole && lifetimeMs) this.#schedules = new TerminationSchedules(env, schedulerRole);
  }

  async launch(launch: Launch): Promise<string> {
    const subnets = this.#settings.AWS_SUBNET_ID;
    const where = { deployment: this.#vm.deployment, subnet: subnets[this.#launches++ % subnets.length] };
    const reservation = await this.#client
      .send(new RunInstancesCommand(runRequest(this.#settings, where, launch)))
      .catch((cause) => {
        const Failure = wasRefused(cause) ? LaunchRefused : Error;
        throw new Failure(describeError("RunInstances", cause), { cause });
      });
    this.#account = reservation.OwnerId;
    const id = reservation.Instances?.[0]?.InstanceId;
    if (!id) throw new Error("RunInstances named no instance");
    return id;
  }

  async bringUp(id: string, { shutdownAt }: Launch, signal: AbortSignal): Promise<MachineAddress> {
    if (shutdownAt) await this.#schedules?.add(id, this.#account, shutdownAt);
    const backoff = new Backoff(pace);
    for (;;) {
      const instance = await this.#describe(id, signal);
      const state = instance?.State?.Name ?? "pending";
      const host = this.#settings.AWS_USE_PUBLIC_IP ? instance?.PublicIpAddress : instance?.PrivateIpAddress;
      if (state === "running" && host) return { host, port: this.#vm.guestPort };
      if (state !== "running" && state !== "pending")
        throw new Error(
          `${id} is ${state} instead of running: ${instance?.StateReason?.Message ?? "EC2 gave no reason"}`,
        );
      await sleep(backoff.nextMs(), signal).catch((cause) => {
        throw new Error(`${id} was not running with an address in time`, { cause });
      });
    }
  }

  extend(id: string, expiresAt: Date): Promise<void> {
    return this.#tag(id, instanceTags.expires, expiresAt.toISOString());
  }

  assign(id: string, jobId: string): Promise<void> {
    return this.#tag(id, instanceTags.job, jobId);
  }

  async terminate(id: string): Promise<void> {
    await onceKnown(() => this.#client.send(new TerminateInstancesCommand({ InstanceIds: [id] })));
    await this.#schedules?.remove(id);
  }

  async list(token?: string): Promise<DesktopListing[]> {
    const Filters = [
      { Name: `tag:${instanceTags.owner}`, Values: [this.#vm.deployment] },
      { Name: "instance-state-name", Values: unendedStates },
      ...(token ? [{ Name: `tag:${instanceTags.launch}`, Values: [token] }] : []),
    ];
    const pages = await Array.fromAsync(
      paginateDescribeInstances({ client: this.#client, pageSize: 1000 }, { Filters }),
    ).catch((cause) => {
      throw new Error(describeError("DescribeInstances", cause), { cause });
    });
    return pages
      .flatMap(({ Reservations = [] }) => Reservations.flatMap(({ Instances = [] }) => Instances))
      .map(toListing);
  }

  [Symbol.dispose](): void {
    this.#client.destroy();
    this.#schedules?.[Symbol.dispose]();
  }

  /** Nothing, if asking again may help. */
  async #describe(id: string, abortSignal: AbortSignal): Promise<Instance | undefined> {
    try {
      const reply = await this.#client.send(new DescribeInstancesCommand({ InstanceIds: [id] }), {
        abortSignal,
      });
      return reply.Reservations?.[0]?.Instances?.[0];
    } catch (error) {
      if ((error as Error).name === notFound || mayPass(error)) return undefined;
      throw error;
    }
  }

  #tag(id: string, Key: string, Value: string): Promise<void> {
    return onceKnown(() =>
      this.#client.send(new CreateTagsCommand({ Resources: [id], Tags: [{ Key, Value }] })),
    );
  }
}

async function onceKnown(send: () => Promise<unknown>): Promise<void> {
  const attempt = (): Promise<unknown> =>
    send().catch((error) => {
      throw error.name === notFound ? new Outage(error.message) : error;
    });
  await waitOut(attempt, { pace, patienceMs: consistencyMs, giveUp: (last) => last });
}

function toListing({ InstanceId = "", State, Tags = [] }: Instance): DesktopListing {
  const tag = (key: string): string | null => Tags.find(({ Key }) => Key === key)?.Value ?? null;
  const expiry = z.iso.datetime().safeParse(tag(instanceTags.expires));
  return {
    id: InstanceId,
    provider: "ec2",
    state: State?.Name ?? "unknown",
    jobId: tag(instanceTags.job),
    expiresAt: expiry.data ?? null,
  };
}
