import { createHmac, randomBytes } from "node:crypto";
import { awakeNow } from "@mishap/runtime/awake-clock";
import type { Environment } from "@mishap/runtime/environment";
import { sleep } from "@mishap/runtime/sleep";
import type { DesktopImage } from "@mishap/schemas/tasks/desktop-image";
import type { DesktopListing } from "@mishap/schemas/tasks/desktop-offer";
import { ProviderUnavailable } from "../provider.ts";
import { type Launch, type Launcher, LaunchRefused } from "../vm/launcher.ts";
import type { MachineAddress } from "../vm/machine.ts";
import { shareRuns } from "../vm/share-runs.ts";
import { awaitRunning } from "./await-running.ts";
import { desktopPod, marks, type PodTokens } from "./desktop-pod.ts";
import { PodsApi } from "./pods-api.ts";
import type { PodSettings } from "./read-pod-settings.ts";
import { grantRights, KubernetesRefusal } from "./refusals.ts";

const pollMs = 500;
/** After this a pod's node is taken to be lost, and is not waited for. */
const endLimitMs = 10_000;
/** Launches wait for a list of all pods. Spacing the lists by their size keeps the pods listed to 500 a second. */
const listPauseMsPerPod = 2;
const anyRunsPauseMs = 1000;

/** Makes a pod for each desktop. An annotation holds its expiry. */
export class PodLauncher implements Launcher {
  readonly cap: number;
  readonly lifetimeMs: number;
  readonly pods: PodsApi;
  readonly #settings: PodSettings;
  readonly #ours: string;
  readonly #secret = randomBytes(32);
  readonly #anyRuns = this.#askIfAnyRuns();
  readonly #anyOfImageRuns: Record<DesktopImage, () => Promise<boolean>> = {
    default: this.#askIfAnyRuns(`${marks.image}!=apps`),
    apps: this.#askIfAnyRuns(`${marks.image}=apps`),
  };
  #nextListAt = 0;
  #rightsCheckedAt = -Infinity;

  constructor(env: Environment, settings: PodSettings) {
    this.cap = settings.cap;
    this.lifetimeMs = settings.lifetimeMs;
    this.pods = new PodsApi(env, settings.namespace);
    this.#settings = settings;
    this.#ours = `${marks.deployment}=${settings.deployment}`;
  }

  /** Known only to this replica. */
  tokensOf(id: string): PodTokens {
    const derive = (use: string): string =>
      createHmac("sha256", this.#secret).update(`${id}/${use}`).digest("hex");
    return { desktop: derive("desktop"), reader: derive("reader") };
  }

  async launch({ token, expiresAt, kind }: Launch): Promise<string> {
    const id = podName(token);
    await this.#requireRights().catch((cause) => {
      throw new LaunchRefused("No desktop pod was made", { cause });
    });
    await this.pods
      .create(desktopPod(id, expiresAt, this.tokensOf(id), this.#settings, kind))
      .catch((cause) => {
        const isCertain = cause instanceof KubernetesRefusal && cause.status < 500;
        throw isCertain ? new LaunchRefused("No desktop pod was made", { cause }) : cause;
      });
    return id;
  }

  bringUp(id: string, { kind }: Launch, signal: AbortSignal): Promise<MachineAddress> {
    const { patienceMs } = this.#settings;
    const others = {
      anyRuns: this.#anyRuns,
      anyOfItsImageRuns: this.#anyOfImageRuns[kind?.image ?? "default"],
    };
    return awaitRunning({ read: () => this.pods.read(id), ...others, patienceMs }, signal);
  }

  extend(id: string, expiresAt: Date): Promise<void> {
    return this.pods.mark(id, { annotations: { [marks.expiry]: expiresAt.toISOString() } });
  }

  assign(id: string, jobId: string): Promise<void> {
    return this.pods.mark(id, { labels: { [marks.job]: jobId } });
  }

  /** Resolves once the pod is gone, so that it never counts against the cap beside its successor. */
  async terminate(id: string): Promise<void> {
    await this.pods.delete(id);
    const deadline = awakeNow() + endLimitMs;
    while (await this.pods.read(id)) {
      if (awakeNow() > deadline) return this.pods.delete(id, 0);
      await sleep(pollMs);
    }
  }

  async list(token?: string): Promise<DesktopListing[]> {
    const fieldSelector = token && `metadata.name=${podName(token)}`;
    await sleep(Math.max(0, this.#nextListAt - awakeNow()));
    const pods = await this.pods.list({ labelSelector: this.#ours, fieldSelector });
    this.#nextListAt = awakeNow() + pods.length * listPauseMsPerPod;
    return pods.map(({ name = "", labels = {}, annotations = {}, deletionTimestamp }) => {
      const jobId = labels[marks.job] ?? null;
      const state = deletionTimestamp ? "ending" : jobId ? "leased" : "spare";
      return { id: name, provider: "pod", state, jobId, expiresAt: annotations[marks.expiry] ?? null };
    });
  }

  mayPass(error: unknown): boolean {
    if (error instanceof KubernetesRefusal) return error.mayPass;
    if (error instanceof ProviderUnavailable) return false;
    return !(error instanceof Error && error.cause) || this.mayPass(error.cause);
  }

  [Symbol.dispose](): void {}

  #askIfAnyRuns(...labels: string[]): () => Promise<boolean> {
    return shareRuns(async () => {
      // All the pods that ask meanwhile share the next answer.
      await sleep(anyRunsPauseMs);
      const labelSelector = [this.#ours, ...labels].join();
      return (
        (await this.pods.list({ labelSelector, fieldSelector: "status.phase=Running", limit: 1 })).length > 0
      );
    });
  }

  /** Without `patch` or `delete` a desktop would start, and fail only once it had been paid for. */
  async #requireRights(): Promise<void> {
    if (awakeNow() - this.#rightsCheckedAt < this.#settings.termMs / 2) return;
    const missing = await this.pods.missingRights();
    if (missing.length > 0) {
      const { namespace } = this.#settings;
      throw new ProviderUnavailable(
        `vm-pool may not ${missing.join(", ")} pods in ${namespace}. ${grantRights}`,
      );
    }
    this.#rightsCheckedAt = awakeNow();
  }
}

function podName(token: string): string {
  return `desktop-${token}`;
}
