import type { Subject } from "@mishap/schemas/subjects/contract";

// Hints between coordinator replicas. They save waiting for the next poll, and nothing depends on them.

/** Carries `<job id> <call id>`. */
export const CALL_FINISHED: Subject = "mishap.coordinator.call-finished";

/** Carries the id of a job whose status was changed through the API. */
export const JOB_CHANGED: Subject = "mishap.coordinator.job-changed";
