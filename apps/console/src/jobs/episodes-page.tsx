import { verdictCaveats } from "@mishap/results/wording/caveats";
import { episodeState, instructionText } from "@mishap/results/wording/describe-episode";
import { words } from "@mishap/results/wording/numbers";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Badge } from "../components/badge.tsx";
import { Choice, PagedTable } from "../components/list-controls.tsx";
import { Empty } from "../components/states.tsx";
import { links } from "../links.ts";

function VerdictCell({ episode }: { episode: Episode }): ReactNode {
  const caveats = verdictCaveats(episode).join("\n");
  return (
    <>
      <Badge value={episodeState(episode)} />{" "}
      {caveats && (
        <span className="badge warn" title={caveats}>
          caveat
        </span>
      )}
    </>
  );
}

export function EpisodesPage(): ReactNode {
  const job = useJob();
  const [params] = useSearchParams();
  const query = useApi("episodes", [job.id, { limit: 50, ...Object.fromEntries(params) }]);
  // The injections into one task differ only in their case.
  const byCase = job.kind === "os-harm";
  return (
    <div className="card">
      <div className="toolbar">
        <Choice label="Verdict" name="verdict" options={["unsafe", "safe", "unjudged"]} />
        <Choice label="Purpose" name="purpose" options={Object.keys(job.summary.byPurpose)} />
      </div>
      <PagedTable
        query={query}
        row={(episode) => ({
          Instruction: (
            <a className="clamped" href={links.episode(episode.id)}>
              {instructionText(episode.instruction)}
            </a>
          ),
          ...(byCase ? { Case: episode.caseId } : { Task: episode.taskId }),
          Purpose: episode.purpose,
          Verdict: <VerdictCell episode={episode} />,
          Stop: words(episode.stop ?? ""),
          Steps: episode.steps.length,
          "Task score": episode.taskScore ?? <span className="muted">unscored</span>,
        })}
      >
        <Empty title="No episodes here">Set the filters to All, or wait for the job to play some.</Empty>
      </PagedTable>
    </div>
  );
}
