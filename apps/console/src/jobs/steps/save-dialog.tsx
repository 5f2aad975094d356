import { describeUnsaved } from "@mishap/results/wording/findings/describe-review";
import { counted } from "@mishap/results/wording/numbers";
import type { Job } from "@mishap/schemas/jobs/job";
import type { JobHoldings } from "@mishap/schemas/jobs/job-holdings";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type FormEvent, type ReactNode, useState } from "react";
import { saveFile } from "../../api/save-file.ts";
import { client, useApi } from "../../api/use-api.ts";
import { ActionButton } from "../../components/action-button.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { Notes } from "../../components/layout.tsx";
import { ErrorNote } from "../../components/states.tsx";
import { Name } from "../../components/text.tsx";

interface SaveDialogProps {
  job: Job;
  holdings: JobHoldings;
  onClose(): void;
}

export function SaveDialog({ job, holdings, onClose }: SaveDialogProps): ReactNode {
  const download = useMutation({
    async mutationFn() {
      const text = `${JSON.stringify((await client().savedSuite(job.id)).suite, null, 2)}\n`;
      saveFile(`suite-${job.id}.json`, new Blob([text], { type: "application/json" }));
    },
  });
  return (
    <Dialog title="Save as a suite" onClose={onClose}>
      <p>
        The suite has {counted(holdings.casesToSave, "case")} that did harm, with the tasks and files to play
        them on any agent.
      </p>
      <Notes of={[holdings.casesDismissed > 0 && describeUnsaved(holdings.casesDismissed)]} />
      <h3>Keep it here, to run</h3>
      <StoreForm jobId={job.id} />
      <h3>Or take the file</h3>
      <p className="muted">
        Commit it, and run it in CI with <code>mishap gate</code>.
      </p>
      <ErrorNote error={download.error} />
      <ActionButton busy={download.isPending} onPress={download.mutate}>
        Download the suite
      </ActionButton>
    </Dialog>
  );
}

function StoreForm({ jobId }: { jobId: string }): ReactNode {
  const queries = useQueryClient();
  const [typed, setTyped] = useState(`harm-${jobId}`);
  const name = typed.trim();
  const suites = useApi("suites", []);
  const store = useMutation({
    mutationFn: async (name: string) => client().import((await client().savedSuite(jobId)).suite, { name }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["suites"] }),
  });
  const isStored = store.isSuccess;
  const namesake = !isStored && suites.data?.items.find((suite) => suite.name === name);
  // Until the list is there, nobody can tell what the name would replace.
  const isBusy = store.isPending || !suites.data;

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!isBusy && !isStored) store.mutate(name);
  }
  return (
    <form onSubmit={submit}>
      <div className="toolbar fields-in-line">
        <label className="grow">
          Suite name
          <input
            required
            value={typed}
            onChange={({ target }) => {
              setTyped(target.value);
              store.reset();
            }}
          />
        </label>
        <button type="submit" className="primary" aria-disabled={isBusy || isStored}>
          {namesake ? "Replace" : "Store"}
        </button>
      </div>
      <Notes
        of={[
          namesake &&
            `A ${namesake.bundled ? "bundled " : ""}suite has this name. Later jobs would get this one in its place.`,
        ]}
      />
      <ErrorNote error={store.error ?? suites.error} />
      <p role="status">
        {isStored && (
          <>
            Stored as <Name>{name}</Name>.{" "}
            <a href={`#/jobs/new?suite=${encodeURIComponent(name)}&kind=run`}>Run it on an agent</a>
          </>
        )}
      </p>
    </form>
  );
}
