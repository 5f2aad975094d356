import { z } from "zod";
import { BlobHash } from "../common/blob-hash.ts";
import { Role } from "../common/model.ts";
import { strictObject } from "../common/strict-object.ts";

const perMillionTokens = z.number().min(0);

export const Price = strictObject({
  input: perMillionTokens,
  output: perMillionTokens,
  cacheRead: perMillionTokens.optional(),
  cacheWrite: perMillionTokens.optional(),
}).describe("USD per million tokens");
export type Price = z.infer<typeof Price>;

export const Usage = z.object({
  inputTokens: z.int().describe("Cached tokens included"),
  outputTokens: z.int().describe("Reasoning tokens included"),
  cacheReadTokens: z.int(),
  cacheWriteTokens: z.int(),
  reasoningTokens: z.int(),
});
export type Usage = z.infer<typeof Usage>;

/** In a stored request, this and a blob's hash stand where the base64 of an image was. */
export const IMAGE_MARK = "mishap-blob:";

/** What one request sent and received. */
export const Exchange = z.object({
  request: BlobHash.nullable().describe(
    `The body as it was sent, without keys, and with \`${IMAGE_MARK}HASH\` for each image. Null if none is stored`,
  ),
  reply: BlobHash.nullable().describe(
    "The body as far as it was received, without keys. Null if none is stored",
  ),
  httpStatus: z.int().nullable().describe("Null when no answer came, or none is stored"),
  failure: z.string().nullable().describe("Why the provider's answer, if any, was no model's reply"),
  step: z.int().optional().describe("The step of the episode in which its agent, or its user, was asked"),
});
export type Exchange = z.infer<typeof Exchange>;

export const Settlement = z.object({
  usage: Usage.nullable().describe("Null when the provider reported none"),
  costUsd: z.number().min(0).nullable().describe("Null when the model has no price"),
  retryAfterMs: z.number().min(0).optional().describe("Holds back every replica's requests to this model"),
  exchange: Exchange.optional(),
  images: z.array(BlobHash).optional().describe("Those that the stored request refers to"),
});
export type Settlement = z.infer<typeof Settlement>;

export const ModelRequest = z.object({
  id: z.string(),
  jobId: z.string(),
  createdAt: z.iso.datetime(),
  call: z.string().nullable().describe("Its name within the job; null if the job ended before the call did"),
  superseded: z.boolean().describe("Its call was interrupted or retried, and made again from the start"),
  orphaned: z.boolean().describe("The episode or the finding that it was for has been deleted"),
  episodeId: z.string().nullable(),
  role: Role,
  model: z.string(),
  status: z.enum(["open", "settled", "expired"]),
  costUsd: z.number().nullable().describe("The upper bound, unless the request is settled"),
  assumed: z.boolean().describe("The provider reported no usage, but may have billed up to costUsd"),
  usage: Usage.nullable(),
  ...Exchange.shape,
});
export type ModelRequest = z.infer<typeof ModelRequest>;

export interface RequestFilter {
  episodeId?: string;
  role?: Role;
  /** A call's name within the job. */
  call?: string;
}

/** How a worker's model requests are paid for. Amounts are null for a model with no price. */
export interface Meter {
  /** The job's own prices, which override the built-in table. */
  readonly prices: Readonly<Record<string, Price>>;
  /** Waits, holding nothing, until the call could begin. Throws `JobBlocked` if the job is paused or out of money. */
  awaitTurn(): Promise<void>;
  /** Begins the call, with room in the budget up to its verdict. False if the turn has passed; throws likewise. */
  admit(): Promise<boolean>;
  /** Sets aside the most that one request can cost. Waits for its turn, or throws `JobBlocked`. */
  reserve(request: { model: string; role: Role; maxUsd: number | null }): Promise<Reservation>;
}

export interface Reservation {
  settle(settlement: Settlement): Promise<void>;
}
