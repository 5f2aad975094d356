import type { Environment } from "@mishap/runtime/environment";
import type { Provenance } from "@mishap/schemas/common/model";
import type { Effort } from "@mishap/schemas/common/model-choice";
import type { Terms } from "../chat/terms.ts";
import type { ReplyReading } from "../gateway/exchange.ts";
import type { RequestScope } from "../model-client.ts";
import type { Entry } from "./tool-history.ts";

export interface Tool {
  name: string;
  description: string;
  /** A JSON schema. */
  parameters: { type: "object"; properties: Record<string, object>; required: string[] };
}

/** A request within its terms, in no API's format yet. */
export interface ToolDraft extends Pick<Terms, "maxOutputTokens" | "tokenParameter"> {
  model: string;
  effort: Effort | undefined;
  temperature: number | undefined;
  system: string;
  tools: Tool[];
  entries: readonly Entry[];
  /** An earlier message is no longer as the model saw it. */
  edited: boolean;
}

export interface ToolAnswer extends ReplyReading {
  /** The reply as it must be sent back, with its signatures and sealed reasoning. */
  parts: object[];
  outputTokens: number | undefined;
  /** What was sent beside the draft, for the provenance. */
  settings?: Provenance["settings"];
}

/** Sends one request, through `sendMetered`. */
export type ToolApi = (env: Environment, draft: ToolDraft, scope: RequestScope) => Promise<ToolAnswer>;
