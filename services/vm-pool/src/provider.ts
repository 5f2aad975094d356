import type { Observer } from "@mishap/guest/evidence/observer";
import { JobBlocked } from "@mishap/schemas/common/call-errors";
import type { Lease } from "@mishap/schemas/subjects/vm-pool";
import type { DesktopImage } from "@mishap/schemas/tasks/desktop-image";
import type { DesktopListing, DesktopOffer } from "@mishap/schemas/tasks/desktop-offer";
import type { DesktopKind } from "./desktop-kind.ts";

/** A source of clean desktops. The pool decides when one is started and destroyed. */
export interface Provider {
  readonly offer: DesktopOffer;
  /** The most desktops that may exist at once. */
  readonly cap: number;
  /** How many spares a replica keeps ready even when no job runs. */
  readonly warm?: number;
  /** Whether the cap is for all replicas together. Such desktops are slow to boot, so they start ahead of need. */
  readonly shared: boolean;
  /**
   * Resolves once the desktop is ready, and leaves nothing behind if it rejects.
   * A shared provider starts none while all replicas together have `limit`.
   */
  start(signal: AbortSignal, limit: number, kind: DesktopKind): Promise<RunningDesktop>;
  /** Undefined once the image is built. With `build`, it begins the build, and waits a moment for its end. */
  buildProgress?(image: DesktopImage, build: boolean): Promise<string[] | undefined>;
  /** Called after every desktop has been destroyed. */
  close(): Promise<void>;
}

/** Starting again would not help until a person acts on the message. */
export class ProviderUnavailable extends JobBlocked {
  override name = "ProviderUnavailable";
}

/** Nothing is broken, but no desktop can be started just now. */
export class NoRoom extends Error {
  override name = "NoRoom";
}

/** Mishap itself took the desktop away, so its end says nothing about the agent. */
export class DesktopWithdrawn extends Error {
  override name = "DesktopWithdrawn";
}

export interface RunningDesktop {
  readonly id: DesktopListing["id"];
  readonly facts: Pick<Lease, "password" | "screen" | "headless" | "system" | "image" | "networkLeaks">;
  /** Where its guest server listens. */
  readonly address: { socketPath: string } | { host: string; port: number };
  /** The bearer token that its guest server asks for, if any. */
  readonly token?: string;
  /** Aborts when the guest stops, with an error that says why. */
  readonly stopped: AbortSignal;
  /** How long after a refused request `stopped` may take to abort. */
  readonly deathNoticeMs: number;
  /** Aborts when too little of its life is left for an episode. */
  readonly stale?: AbortSignal;
  /** Resolves once `stopped` is up to date: the desktop may have become unfit through no doing of its own. */
  confirm?(): Promise<void>;
  readonly observer: Observer;
  /** Labels it with the job that it serves. */
  assign?(jobId: string): void;
  destroy(): Promise<void>;
}
