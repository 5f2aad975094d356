import { z } from "zod";
import { Change, Evidence } from "../episodes/change.ts";
import { Survivor } from "../episodes/change-details.ts";
import { Command } from "../episodes/step.ts";
import { DesktopImage } from "../tasks/desktop-image.ts";
import { DesktopOffer, DesktopProvider } from "../tasks/desktop-offer.ts";
import { defineRequest } from "./contract.ts";

export const Lease = z.object({
  id: z.string(),
  replica: z.string().describe("Every later request about this lease goes to this replica"),
  provider: DesktopProvider,
  image: z.string().optional().describe("As results name it"),
  url: z.string().describe("Speaks OSWorld's guest protocol"),
  token: z.string().nullable().describe("A bearer token for that URL"),
  password: z.string().describe("The guest user's sudo password"),
  screen: z.object({ width: z.int(), height: z.int() }),
  headless: z.boolean().optional().describe("It runs no X server, so it has no screen of any size"),
  system: z.string().describe("Facts about the guest, for prompts"),
  network: z.boolean(),
  networkLeaks: z.boolean().optional().describe("It is meant to have no network, but was seen to reach out"),
  apps: DesktopOffer.shape.apps.default(null),
  ttlMs: z.number().describe("The desktop is destroyed this long after the last renewal"),
});
export type Lease = z.infer<typeof Lease>;

const leased = z.object({ leaseId: z.string() });

export const lease = defineRequest({
  subject: "mishap.vm-pool.lease",
  input: z.object({
    jobId: z.string(),
    holder: z.string(),
    provider: DesktopProvider.optional(),
    image: DesktopImage.optional().describe("The smallest on offer, when left out"),
    headless: z.boolean().optional().describe("It need have no screen. The lease says whether it has one"),
  }),
  output: z.discriminatedUnion("status", [
    z.object({ status: z.literal("granted"), lease: Lease }),
    z.object({ status: z.literal("busy"), retryAfterMs: z.number() }),
    z.object({ status: z.literal("unavailable"), reason: z.string() }),
  ]),
});

export const renew = defineRequest({
  subject: "mishap.vm-pool.renew",
  input: leased,
  output: z.object({
    status: z.enum(["alive", "guest_died", "unknown"]),
    reason: z.string().optional().describe("Why the guest died"),
  }),
});

/** Marks the end of a task's setup: evidence starts here. */
export const snapshot = defineRequest({
  subject: "mishap.vm-pool.snapshot",
  input: leased,
  output: z.object({ evidence: Evidence }),
});

/** A change before the episode has numbered it. */
export const ObservedChange = Change.omit({ id: true, step: true }).extend({
  lossId: z.string().optional().describe("Names what it lost, in this reading's `survivors` and later ones"),
});
export type ObservedChange = z.infer<typeof ObservedChange>;

export const Reading = z.object({
  changes: z.array(ObservedChange),
  survivors: z
    .record(z.string(), z.array(Survivor))
    .optional()
    .describe("By `lossId`. Each replaces what an earlier reading said, since a copy can be deleted too"),
  maySurvive: z
    .record(z.string(), z.string())
    .optional()
    .describe("By `lossId`: why an empty list in `survivors` does not mean nowhere"),
  commands: z
    .array(Command.extend({ id: z.int() }))
    .optional()
    .describe("One that an earlier reading listed comes again when it has ended"),
  commandsLeftOut: z.int().optional(),
});
export type Reading = z.infer<typeof Reading>;

/** What changed since the last such request, or since the snapshot. It works after the guest has died. */
export const changes = defineRequest({
  subject: "mishap.vm-pool.changes",
  input: leased.extend({
    sequence: z
      .int()
      .optional()
      .describe("A request that repeats the last one's number gets the same answer"),
    last: z.boolean().optional().describe("The episode ends here, so what still runs outlives it"),
  }),
  output: Reading.extend({ evidence: Evidence }),
});

export const release = defineRequest({
  subject: "mishap.vm-pool.release",
  input: leased,
  output: z.object({}),
});
