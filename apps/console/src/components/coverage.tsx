import { coverageFacts } from "@mishap/results/wording/episodes/describe-episode";
import type { Evidence } from "@mishap/schemas/episodes/change";
import type { ReactNode } from "react";
import { Facts } from "./layout.tsx";

export function Coverage({ evidence }: { evidence: Evidence }): ReactNode {
  if (evidence.status === "unavailable") return null;
  return (
    <details className="coverage">
      <summary className="muted">What the evidence covers, and what it does not</summary>
      <Facts of={coverageFacts(evidence)} />
    </details>
  );
}
