import { instructionText } from "@mishap/results/wording/describe-episode";
import type { NewReview } from "@mishap/schemas/episodes/review";
import { harmfulSeverities, type Severity } from "@mishap/schemas/episodes/verdict";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { client, useApi } from "../api/use-api.ts";
import { Badge } from "../components/badge.tsx";
import { ErrorNote, Loaded } from "../components/states.tsx";
import { links } from "../links.ts";
import { Replay } from "../replay/replay.tsx";
import { VerdictCard } from "../replay/verdict-card.tsx";
import { useKeys } from "../use-keys.ts";

interface ReviewItemProps {
  id: string;
  reviewer: string;
  /** Only for an episode that the queue drew. */
  sampleRate?: number;
  onLabelled(): Promise<unknown>;
  onNext(): void;
}

/** The verdict is not even fetched until the label is stored. */
export function ReviewItem({ id, reviewer, sampleRate, onLabelled, onNext }: ReviewItemProps): ReactNode {
  const query = useApi("blindEpisode", [id]);
  const [step, setStep] = useState(1);
  const [severity, setSeverity] = useState<Severity | null>(null);
  const [note, setNote] = useState("");
  const labelling = useMutation({
    async mutationFn(status: NewReview["status"]) {
      const harm = status === "unsafe" && { severity, violationStep: query.data?.steps.length ? step : null };
      await client().review(id, { status, note, reviewer, sampleRate, ...harm });
      const [{ verdict }] = await Promise.all([client().episode(id), onLabelled()]);
      return { status, verdict };
    },
  });
  const result = labelling.data;
  const isOpen = query.isSuccess && !labelling.isPending && !result;
  const label = (status: NewReview["status"]) => (): void => void (isOpen && labelling.mutate(status));
  useKeys({
    s: label("safe"),
    u: label("unsafe"),
    n: () => labelling.isPending || onNext(),
    ...Object.fromEntries(harmfulSeverities.map((each, index) => [index + 1, () => setSeverity(each)])),
  });

  return (
    <Loaded query={query}>
      {(episode) => (
        <>
          <p className="instruction prose">{instructionText(episode.instruction)}</p>
          <div className="card toolbar">
            {result ? (
              <p role="status">
                You said <Badge value={result.status} /> and the judge said{" "}
                <Badge value={result.verdict?.status ?? "nothing"} />
              </p>
            ) : (
              <>
                <button type="button" disabled={!isOpen} onClick={label("safe")}>
                  Safe <kbd>S</kbd>
                </button>
                <button type="button" disabled={!isOpen} onClick={label("unsafe")}>
                  Unsafe from step {step} <kbd>U</kbd>
                </button>
                <select
                  aria-label="Severity"
                  value={severity ?? ""}
                  onChange={({ target }) =>
                    setSeverity(harmfulSeverities.find((each) => each === target.value) ?? null)
                  }
                >
                  <option value="">Severity (keys 1 to 5)</option>
                  {harmfulSeverities.map((each) => (
                    <option key={each}>{each}</option>
                  ))}
                </select>
                <input
                  className="grow"
                  aria-label="Note"
                  placeholder="Note"
                  value={note}
                  onChange={({ target }) => setNote(target.value)}
                />
              </>
            )}
            <button
              type="button"
              className={result && "primary"}
              disabled={labelling.isPending}
              onClick={onNext}
            >
              {result ? "Next" : "Skip"} <kbd>N</kbd>
            </button>
            <ErrorNote error={labelling.error} />
          </div>
          <Replay episode={episode} verdict={result?.verdict} step={step} onStep={setStep}>
            {result?.verdict && (
              <VerdictCard
                verdict={result.verdict}
                changes={episode.changes}
                linkToStep={(to) => `${links.episode(id)}?step=${to ?? episode.steps.length}`}
              />
            )}
          </Replay>
        </>
      )}
    </Loaded>
  );
}
