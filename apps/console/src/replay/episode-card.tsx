import { episodeFacts } from "@mishap/results/wording/episodes/describe-episode";
import { agentModel } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { saveFile } from "../api/save-file.ts";
import { client } from "../api/use-api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { Card, Facts } from "../components/layout.tsx";
import { ErrorNote } from "../components/states.tsx";
import { RequestLinks } from "../requests/request-links.tsx";

export function EpisodeCard({ episode }: { episode: Episode }): ReactNode {
  const { id, jobId, taskId, caseId, video, steps } = episode;
  return (
    <Card title="Episode">
      <Facts
        of={{
          Case: caseId !== taskId && caseId,
          ...episodeFacts(episode),
          Video: video && <VideoButton hash={video} name={`${id}.mp4`} />,
        }}
      />
      {agentModel(episode.agent) && episode.stop === "error" && (
        <>
          <h3>The turn that failed</h3>
          <RequestLinks of="step" jobId={jobId} episodeId={id} step={steps.length + 1} />
        </>
      )}
    </Card>
  );
}

function VideoButton({ hash, name }: { hash: string; name: string }): ReactNode {
  const saving = useMutation({
    mutationFn: async () => saveFile(name, new Blob([await client().blob(hash)], { type: "video/mp4" })),
  });
  return (
    <>
      <ActionButton busy={saving.isPending} onPress={saving.mutate}>
        Download
      </ActionButton>
      <ErrorNote error={saving.error} />
    </>
  );
}
