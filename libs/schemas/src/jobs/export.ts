import { z } from "zod";
import type { Provenance, Role } from "../common/model.ts";
import type { Spent } from "../common/spent.ts";
import type { Job } from "./job.ts";

export const ExportFormat = z.enum(["autoelicit", "osworld", "os-harm", "atif", "jsonl", "csv"]);
export type ExportFormat = z.infer<typeof ExportFormat>;

/** What an archive was made from. It travels in the header `mishap-export`, as JSON. */
export interface ExportSummary {
  status: Job["status"];
  seeds: number;
  episodes: number;
  unjudged: number;
}

/** What one call spent in one role. */
export interface CallCost extends Spent {
  /** Its name within the job. */
  call: string | null;
  episodeId: string | null;
  role: Role;
  /** When its last request began. */
  askedAt?: Date;
  /** Of an analyst's explanation, whose finding does not keep it. */
  provenance?: Provenance;
}
