import type { BlobStore } from "@mishap/blobs/blob-store";
import type { ModelChoice } from "@mishap/schemas/common/model-choice";
import type { CallContract, InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type { z } from "zod";
import type { ModelParts, RequestScope, StructuredReply, StructuredRequest } from "./model-client.ts";

/** A call that names the model which is to perform it. */
export type RoleContract = CallContract<z.ZodType<{ model: ModelChoice }>>;

export type RoleHandler<C extends RoleContract> = (
  input: InputOf<C>,
  parts: ModelParts,
  scope: RequestScope,
) => Promise<OutputOf<C>>;

export type Ask = <Value>(
  request: Omit<StructuredRequest<Value>, "model">,
) => Promise<StructuredReply<Value>>;

/** Performs a call by asking its model, at the paper's temperature of 1. */
export function withModel<C extends RoleContract>(
  perform: (input: InputOf<C>, ask: Ask, blobs: BlobStore) => Promise<OutputOf<C>>,
): RoleHandler<C> {
  return (input, { models, blobs }, scope) =>
    perform(input, (request) => models.ask({ model: input.model, temperature: 1, ...request }, scope), blobs);
}
