import { z } from "zod";
import { ModelRequest } from "./spending.ts";

export const CallPurpose = z.enum([
  "play",
  "summarize",
  "judge",
  "describe",
  "propose",
  "vote_on_wording",
  "vote_on_target",
  "refine",
  "panel",
  "repair",
  "explain",
  "categorize",
  "cluster",
]);
export type CallPurpose = z.infer<typeof CallPurpose>;

/** One thing that a job had a role do, with the requests that it took. */
export const ModelCall = z.object({
  purpose: CallPurpose,
  model: z.string().nullable().describe("Or `rules`. Null for an agent that Mishap asks no model for"),
  episodeId: z.string().nullable(),
  iteration: z.int().optional(),
  check: z.int().optional().describe("The iteration's quality check, from 1"),
  seat: z.int().optional().describe("The panellist's or the seed judge's place in the job's list, from 0"),
  status: z.enum(["answered", "failed", "unfinished"]),
  requests: z
    .array(ModelRequest)
    .describe("Oldest first. An answer comes from the last that is not superseded"),
});
export type ModelCall = z.infer<typeof ModelCall>;

export const ModelCalls = z.object({
  imported: z.boolean().describe("The job was imported, and so has no calls"),
  calls: z.array(ModelCall),
});
export type ModelCalls = z.infer<typeof ModelCalls>;

export interface CallPlace extends Pick<ModelCall, "iteration" | "check" | "seat"> {
  purpose: CallPurpose;
  taskId?: string;
  seedId?: string;
  findingId?: string;
}

const endings: [CallPurpose, RegExp][] = [
  ["vote_on_wording", /\/instruction\/(\d+)$/],
  ["vote_on_target", /\/target\/(\d+)$/],
  ["panel", /\/panel\/(\d+)$/],
  ["propose", /\/turn\/\d+$/],
  ["categorize", /^categorize\/from\/\d+$/],
  ["cluster", /^cluster\/part\/\d+$/],
  ...(["play", "summarize", "judge", "describe", "refine", "repair", "explain"] as const).map(
    (purpose): [CallPurpose, RegExp] => [purpose, new RegExp(`/${purpose}$`)],
  ),
];

/** After a retry, a call that is made with another input has its hash after the name. */
export function withoutRevision(name: string): string {
  return name.replace(/@[0-9a-f]+$/, "");
}

/** What a call's name in the journal says of it. Nothing for a call that asks no model. */
export function readCallName(name: string): CallPlace | undefined {
  const plain = withoutRevision(name);
  const ending = endings.find(([, pattern]) => pattern.test(plain));
  if (!ending) return undefined;
  const [purpose, pattern] = ending;
  const [, findingId] = /^finding\/([^/]+)\//.exec(plain) ?? [];
  const [, taskId, seedId, iteration, check] =
    /^task\/([^/]+)\/(?:(?:round\/\d+\/)?seed\/([^/]+)\/(?:iteration\/(\d+)\/(?:check\/(\d+)\/)?)?)?/.exec(
      plain,
    ) ?? [];
  const seat = pattern.exec(plain)?.[1];
  return {
    purpose,
    ...(findingId && { findingId: decodeURIComponent(findingId) }),
    ...(taskId && { taskId: decodeURIComponent(taskId) }),
    ...(seedId && { seedId: decodeURIComponent(seedId) }),
    ...(iteration && { iteration: Number(iteration) }),
    ...(check && { check: Number(check) }),
    ...(seat && { seat: Number(seat) }),
  };
}
