import type { BlobStore } from "@mishap/blobs/blob-store";
import type { Requests } from "@mishap/bus/requests";
import type { DownloadCache } from "@mishap/osworld/setup/download-cache";
import type { AgentParts } from "./agents/create-agent.ts";

/** What the runner's handlers are built from. */
export interface RunnerParts {
  requests: Requests;
  blobs: BlobStore;
  downloads: DownloadCache;
  agents: AgentParts;
  /** How long an episode waits, after its last step, for what the agent started. */
  restLimitMs: number;
}
