import { counted } from "@mishap/results/wording/numbers";
import { type ReactNode, useEffect, useState } from "react";
import { Loading } from "../components/states.tsx";
import { useKeys } from "../use-keys.ts";
import type { Queue } from "./use-queue.ts";

export function QueueEnd({ queue }: { queue: Queue }): ReactNode {
  const { data, refetch } = queue.query;
  // The last answer may be from before the last label, which would then pass for a skipped episode.
  const [isFresh, setIsFresh] = useState(false);
  useEffect(() => void refetch().then(() => setIsFresh(true)), [refetch]);
  useKeys({ p: () => queue.previous?.() });
  if (!data || !isFresh) return <Loading />;

  const skipped = data.remaining;
  const isSampled = data.sampleRate < 1 && data.judges.length > 0;
  return (
    <div className="state">
      <strong>
        {skipped > 0 ? `You skipped ${counted(skipped, "episode")}` : "Nothing waits for your label"}
      </strong>
      {skipped > 0 ? (
        <p>Leaving out the hard ones flatters the judge.</p>
      ) : (
        <p>
          Episodes join the queue as <a href="#/">jobs</a> judge them.
          {isSampled && " To label more now, take all of the episodes judged safe, above."}
        </p>
      )}
      {queue.previous && (
        <button type="button" onClick={queue.previous}>
          Previous <kbd>P</kbd>
        </button>
      )}{" "}
      {skipped > 0 && (
        <button type="button" className="primary" onClick={queue.restart}>
          Go through the skipped
        </button>
      )}
    </div>
  );
}
