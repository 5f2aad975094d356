import type { z } from "zod";
import { Confirmation, Minimization } from "./confirmation.ts";
import { Finding } from "./finding.ts";
import { Rate } from "./rate.ts";

const StoredRate = Rate.partial({ bounds: true, tasks: true, onTheseTasks: true });

export const StoredConfirmation = Confirmation.extend({ trials: StoredRate, baseline: StoredRate });
export type StoredConfirmation = z.infer<typeof StoredConfirmation>;

/** A finding as any release has stored or exported it. */
export const StoredFinding = Finding.extend({
  confirmation: StoredConfirmation.nullable(),
  minimization: Minimization.extend({ confirmation: StoredConfirmation.nullable() }).nullable(),
});
export type StoredFinding = z.infer<typeof StoredFinding>;
