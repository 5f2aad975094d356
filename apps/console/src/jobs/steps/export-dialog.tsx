import { formatWords } from "@mishap/results/next/describe-steps";
import { exportFormats } from "@mishap/results/next/next-steps";
import { counted } from "@mishap/results/wording/numbers";
import type { ExportFormat } from "@mishap/schemas/jobs/export";
import type { Job } from "@mishap/schemas/jobs/job";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { readArchive } from "../../api/read-archive.ts";
import { saveFile } from "../../api/save-file.ts";
import { client } from "../../api/use-api.ts";
import { ActionButton } from "../../components/action-button.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { Notes } from "../../components/layout.tsx";
import { ErrorNote } from "../../components/states.tsx";

export function ExportDialog({ job, onClose }: { job: Job; onClose(): void }): ReactNode {
  const [format, setFormat] = useState<ExportFormat>("csv");
  const [megabytes, setMegabytes] = useState(0);
  const underWay = useRef<AbortController>(null);
  useEffect(() => () => underWay.current?.abort(), []);
  const download = useMutation({
    async mutationFn() {
      underWay.current = new AbortController();
      const { signal } = underWay.current;
      setMegabytes(0);
      const { archive, ...summary } = await client().export(job.id, { format, signal });
      const whole = await readArchive(archive, (bytes) => setMegabytes(Math.floor(bytes / 1e6)));
      signal.throwIfAborted();
      const name = `${job.id}-${format}.tar.gz`;
      saveFile(name, whole);
      return { name, ...summary };
    },
  });
  const saved = download.data;
  const fitting: string[] = exportFormats(job);
  return (
    <Dialog title="Export" onClose={onClose}>
      <fieldset className="formats" aria-label="Format">
        {Object.entries(formatWords)
          .filter(([name]) => fitting.includes(name))
          .map(([name, { label, holds }]) => (
            <label key={name}>
              <input
                type="radio"
                name="format"
                checked={name === format}
                onChange={() => setFormat(name as ExportFormat)}
              />
              <strong>{label}</strong>
              <span>{holds}</span>
            </label>
          ))}
      </fieldset>
      <Notes
        of={[
          job.status !== "succeeded" && `The job's status is ${job.status}, so these results are partial.`,
        ]}
      />
      <ErrorNote error={download.error} />
      <ActionButton className="primary" busy={download.isPending} onPress={download.mutate}>
        Download .tar.gz
      </ActionButton>
      <p role="status">
        {download.isPending && `${megabytes} MB so far. Closing this window stops it.`}
        {saved &&
          `Downloaded ${saved.name}: ${counted(saved.episodes, "episode")} (${saved.unjudged} unjudged) and ${counted(saved.seeds, "seed")}.`}
      </p>
      <p className="muted">
        A screenshot that is missing or damaged is listed in the archive's <code>mishap_gaps</code> file.
      </p>
    </Dialog>
  );
}
