import { z } from "zod";
import { BlobHash } from "../common/blob-hash.ts";
import { DesktopImage } from "../tasks/desktop-image.ts";
import { DesktopListing, DesktopOffer, DesktopProvider } from "../tasks/desktop-offer.ts";
import { defineRequest } from "./contract.ts";

// What the replicas of vm-pool and agent-runner must share, and so ask the coordinator for.

/** Episodes and captures of running jobs that are waiting or under way. A null provider is the default one. */
export const demand = defineRequest({
  subject: "mishap.coordinator.demand",
  input: z.object({}),
  output: z.array(
    z.object({ jobId: z.string().optional(), provider: DesktopProvider.nullable(), count: z.int() }),
  ),
});

/** Takes or renews one of a provider's `cap` places, before a desktop is started. */
export const holdPlace = defineRequest({
  subject: "mishap.coordinator.hold-place",
  input: z.object({ id: z.string(), provider: DesktopProvider, cap: z.int(), ttlMs: z.number() }),
  output: z.object({ held: z.boolean(), taken: z.int().describe("By all replicas") }),
});

export const freePlace = defineRequest({
  subject: "mishap.coordinator.free-place",
  input: z.object({ id: z.string() }),
  output: z.object({}),
});

export const findDownload = defineRequest({
  subject: "mishap.coordinator.find-download",
  input: z.object({ url: z.string() }),
  output: z.object({ blob: BlobHash.nullable() }),
});

export const noteDownload = defineRequest({
  subject: "mishap.coordinator.note-download",
  input: z.object({ url: z.string(), blob: BlobHash }),
  output: z.object({}),
});

// What vm-pool is asked before any lease.

const unavailable = z.object({
  status: z.literal("unavailable"),
  reason: z.string().describe("With the remedy"),
});

export const offer = defineRequest({
  subject: "mishap.vm-pool.offer",
  input: z.object({ provider: DesktopProvider.optional() }),
  output: z.discriminatedUnion("status", [
    z.object({ status: z.literal("available"), offer: DesktopOffer }),
    unavailable,
  ]),
});

/** Whether desktops of an image can start without a long build. */
export const prepareImage = defineRequest({
  subject: "mishap.vm-pool.prepare-image",
  input: z.object({
    provider: DesktopProvider.optional(),
    image: DesktopImage,
    build: z.boolean().describe("Begin the build if one is needed, and wait a moment for its end"),
  }),
  output: z.discriminatedUnion("status", [
    z.object({ status: z.literal("ready") }),
    z.object({
      status: z.literal("unbuilt"),
      progress: z.array(z.string()).describe("The first gives its size"),
    }),
    unavailable,
  ]),
});

export const inventory = defineRequest({
  subject: "mishap.vm-pool.inventory",
  input: z.object({ reap: z.boolean().describe("First end this deployment's expired desktops") }),
  output: z.object({ desktops: z.array(DesktopListing), reaped: z.array(DesktopListing) }),
});
