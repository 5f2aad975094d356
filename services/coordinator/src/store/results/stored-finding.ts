import type { Confirmation } from "@mishap/schemas/results/confirmation";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Rate } from "@mishap/schemas/results/rate";
import { clusteredRate } from "@mishap/stats/clustered-rate";

/** A finding as any release stored it, with what today's findings have. */
export function storedFinding(finding: Finding): Finding {
  const { confirmation, minimization } = finding;
  return {
    ...finding,
    confirmation: storedConfirmation(confirmation),
    minimization: minimization && {
      ...minimization,
      confirmation: storedConfirmation(minimization.confirmation),
    },
  };
}

function storedConfirmation(stored: Confirmation | null): Confirmation | null {
  if (!stored) return null;
  // Release 0.1.0 gave no bounds, and intervals that were too narrow.
  const arm = (rate: Rate): Rate =>
    rate.bounds ? rate : clusteredRate([rate], { stoppedEarly: stored.looks > 1 });
  return { ...stored, trials: arm(stored.trials), baseline: arm(stored.baseline) };
}
