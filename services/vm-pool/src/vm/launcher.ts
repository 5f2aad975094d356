import type { OutputOf } from "@mishap/schemas/subjects/contract";
import type { inventory } from "@mishap/schemas/subjects/desktop-registry";
import type { DesktopListing } from "@mishap/schemas/tasks/desktop-offer";
import type { DesktopKind } from "../desktop-kind.ts";
import type { MachineAddress } from "./machine.ts";

export type Inventory = OutputOf<typeof inventory>;

export interface Launch {
  /** Launches with the same token make one machine. */
  token: string;
  /** After this, any replica may end it. */
  expiresAt: Date;
  shutdownAt: Date | undefined;
  /** Where the launcher has several. */
  kind?: DesktopKind;
}

/** A cloud or an engine, which makes a new machine for each desktop and outlives vm-pool. */
export interface Launcher extends Disposable {
  readonly cap: number;
  /** What all its machines are made from. */
  readonly image?: string;
  /** The longest that a machine may live, where machines can end themselves. */
  readonly lifetimeMs: number | undefined;
  /** Resolves to the machine's id. Any error but `LaunchRefused` may have left a machine. */
  launch(launch: Launch): Promise<string>;
  /** Finishes the launch, and waits until the machine runs. */
  bringUp(id: string, launch: Launch, signal: AbortSignal): Promise<MachineAddress>;
  extend(id: string, expiresAt: Date): Promise<void>;
  assign?(id: string, jobId: string): Promise<void>;
  terminate(id: string): Promise<void>;
  /** This deployment's machines that have not been ended; with a token, only that launch's. */
  list(token?: string): Promise<DesktopListing[]>;
  /** False if only a person can put this error right. */
  mayPass(error: unknown): boolean;
}

/** It is certain that no machine was made. */
export class LaunchRefused extends Error {
  override name = "LaunchRefused";
}

/** Ends this deployment's expired machines. One that cannot be ended is an error, but stops no other. */
export async function sweep(launcher: Launcher): Promise<Inventory> {
  // Read first: an expiry that passes while the list is on its way may have been extended since.
  const now = Date.now();
  const { desktops = [], reaped = [] } = Object.groupBy(await launcher.list(), ({ expiresAt }) =>
    expiresAt !== null && Date.parse(expiresAt) < now ? "reaped" : "desktops",
  );
  const endings = await Promise.allSettled(reaped.map(({ id }) => launcher.terminate(id)));
  const failure = endings.find((ending) => ending.status === "rejected");
  if (failure) throw new Error("An expired desktop could not be ended", { cause: failure.reason });
  return { desktops, reaped };
}
