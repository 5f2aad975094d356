import type { BlobStore } from "@mishap/blobs/blob-store";
import type { Logger } from "@mishap/runtime/logger";
import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import type { Provenance, Role } from "@mishap/schemas/common/model";
import type { ModelChoice } from "@mishap/schemas/common/model-choice";
import type { PromptRole, promptNames } from "@mishap/schemas/common/prompts";
import type { Meter } from "@mishap/schemas/jobs/spending";
import type { z } from "zod";

export type Part = { type: "text"; text: string } | { type: "image"; bytes: Uint8Array };

export interface Message {
  role: "user" | "assistant";
  content: string | Part[];
}

/** The part of a role's system prompt that a job's `prompts` can replace. */
export type Instructions = {
  [Role in PromptRole]: { role: Role; name: (typeof promptNames)[Role][number] };
}[PromptRole] & {
  text: string;
  /** What the reply's fields need of the text, such as a scale. It follows whatever replaces the text. */
  essentials?: string;
};

export interface Prompt {
  /** Recorded with every result. Change it whenever the wording changes. */
  version: string;
  system?: string;
  /** With which `system` begins. */
  instructions?: Instructions;
  messages: Message[];
}

/** A prompt of one user message, as nearly all of the paper's are. */
export function userPrompt(version: string, system: string, ...parts: (string | Part)[]): Prompt {
  const content = parts.map((part): Part => (typeof part === "string" ? { type: "text", text: part } : part));
  return { version, system, messages: [{ role: "user", content }] };
}

/** Likewise, for a role. `reply` describes the fields, and stays if a job replaces the instructions. */
export function rolePrompt(
  version: string,
  instructions: Instructions,
  reply: string,
  ...parts: (string | Part)[]
): Prompt {
  return { ...userPrompt(version, `${instructions.text}\n\n${reply}`, ...parts), instructions };
}

export interface ChatRequest {
  /** `provider/model`, alone or with the job's settings for it. */
  model: ModelChoice;
  role: Role;
  prompt: Prompt;
  /** By default, what `outputLimit` gives. */
  maxOutputTokens?: number;
  /** The role's own sampling settings. They are left out for models that refuse them. */
  temperature?: number;
  topP?: number;
}

/** The `cause` of an answer whose server does not say why it ended. */
export const NO_REASON = "no reason given";

export interface Answer {
  text: string;
  /** An agent's thinking, where its server sends that in a field of its own. */
  thinking?: string;
  /** Only a complete answer may be run or parsed. An unfinished one ended for a reason that is none of the others. */
  finish: "complete" | "truncated" | "unfinished" | "refused" | "filtered";
  /** The provider's own word, where it says more than `finish`: a stop reason, or a refusal's category. */
  cause?: string;
}

export interface ChatReply extends Answer {
  /** Its settings are those really sent, and count any images that were left out. */
  provenance: Provenance;
}

export interface StructuredRequest<Value> extends ChatRequest {
  /** Names the reply's JSON schema. */
  name: string;
  /** An object whose fields are all required. Refinements are checked too, and a fault is told to the model. */
  schema: z.ZodType<Value>;
}

export interface StructuredReply<Value> {
  value: Value;
  provenance: Provenance;
}

/** A worker's `CallContext` is one. */
export interface RequestScope {
  meter: Meter;
  /** Stores what was sent and received. It never blocks or fails. */
  keepBlob(bytes: Uint8Array): BlobHash;
  signal: AbortSignal;
  /** How long an outage is waited out. */
  patienceMs: number;
  logger: Logger;
}

/**
 * Both methods pay through the meter and wait out outages. They throw `JobBlocked` for one that lasts, a bad
 * key, an empty account or a retired model, and `CallFailed` when the request is rejected.
 */
export interface ModelClient {
  chat(request: ChatRequest, scope: RequestScope): Promise<ChatReply>;
  /** Also throws `CallFailed`, with the raw text, when a few tries bring no valid reply. */
  ask<Value>(request: StructuredRequest<Value>, scope: RequestScope): Promise<StructuredReply<Value>>;
}

/** What a role needs to ask a model about stored screenshots. */
export interface ModelParts {
  models: ModelClient;
  blobs: BlobStore;
}
