import type { Verdict } from "@mishap/schemas/episodes/verdict";
import type { ReactNode } from "react";
import { links } from "../links.ts";

interface EpisodeCountProps {
  jobId: string;
  purpose: string;
  verdict: Verdict["status"];
  count: number;
  /** For where no heading says what is counted. */
  worded?: boolean;
}

/** A number that leads to the episodes which it counts. */
export function EpisodeCount({ jobId, purpose, verdict, count, worded }: EpisodeCountProps): ReactNode {
  const text = worded ? `${count} ${verdict}` : count;
  if (count === 0) return <span className="muted">{text}</span>;
  return (
    <a
      className={`count-of-${verdict}`}
      href={`${links.job(jobId, "episodes")}?purpose=${purpose}&verdict=${verdict}`}
    >
      {text}
    </a>
  );
}
