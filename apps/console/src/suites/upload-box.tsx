import { ApiError } from "@mishap/client/coordinator-client";
import { uploadExcess } from "@mishap/results/wording/jobs/describe-import";
import type { ImportReport } from "@mishap/schemas/jobs/import-report";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ChangeEvent, type ReactNode, useRef, useState } from "react";
import { client } from "../api/use-api.ts";
import { Wording } from "../components/text.tsx";
import { type ChosenFile, droppedFiles, pickedFiles } from "./chosen-files.ts";
import { EncodingChoice } from "./encoding-choice.tsx";
import { type SuiteInHand, suiteInHand } from "./suite-in-hand.ts";
import { TakenName } from "./taken-name.tsx";
import { UploadReport } from "./upload-report.tsx";

interface Attempt {
  files: ChosenFile[] | Promise<ChosenFile[]>;
  name?: string;
  encoding?: string;
  replace?: boolean;
}

/** It has no form or named field of its own, so it can stand inside a form. */
export function UploadBox({ onStored }: { onStored?(suiteName: string): void }): ReactNode {
  const queries = useQueryClient();
  const fileInput = useRef<HTMLInputElement>(null);
  const folderInput = useRef<HTMLInputElement>(null);
  const running = useRef<AbortController>(null);
  const [isOver, setIsOver] = useState(false);
  const [inHand, setInHand] = useState<SuiteInHand>();
  const upload = useMutation({ mutationFn: send, onSuccess: () => queries.invalidateQueries() });
  const { error, data: report, variables: last, isPending } = upload;

  function start(attempt: Attempt): void {
    running.current?.abort();
    running.current = new AbortController();
    upload.mutate({ ...attempt, signal: running.current.signal }, { onSuccess });
  }

  function onSuccess(stored: ImportReport): void {
    const next = suiteInHand(inHand, stored);
    setInHand(next);
    if (stored.suite && next) onStored?.(next.name);
  }

  function cancel(): void {
    running.current?.abort();
    upload.reset();
  }

  function onPick(event: ChangeEvent<HTMLInputElement>): void {
    event.stopPropagation();
    const files = pickedFiles(event.target.files ?? []);
    // Else choosing the same file again, once it is mended, would be no change.
    event.target.value = "";
    start({ files });
  }

  const isTaken = error instanceof ApiError && error.status === 409;
  const faults = [error?.message, ...(report?.skipped.map(({ reason }) => reason) ?? [])];
  return (
    <div className="upload">
      <fieldset
        aria-label="Upload"
        className={isOver ? "drop-zone over" : "drop-zone"}
        onDragOver={(event) => {
          event.preventDefault();
          setIsOver(true);
        }}
        onDragLeave={() => setIsOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setIsOver(false);
          start({ files: droppedFiles(event.dataTransfer) });
        }}
      >
        <div className="grow">
          <strong>Drop tasks, a suite file or a dataset here</strong>
          <div className="muted">
            JSON, YAML, JSON Lines, CSV, Parquet or .xlsx; or a folder from OSWorld, AutoElicit or OS-Harm.
          </div>
        </div>
        <button type="button" onClick={() => fileInput.current?.click()}>
          Choose files
        </button>
        <button type="button" onClick={() => folderInput.current?.click()}>
          Choose a folder
        </button>
        <input ref={fileInput} type="file" hidden multiple onChange={onPick} />
        <input ref={folderInput} type="file" hidden {...{ webkitdirectory: "" }} onChange={onPick} />
      </fieldset>
      <div role="status">
        {isPending && (
          <p>
            Sending and reading the files…{" "}
            <button type="button" onClick={cancel}>
              Cancel
            </button>
          </p>
        )}
        {report && <UploadReport report={report} inHand={inHand} />}
      </div>
      {error && !isTaken && (
        <p className="note bad" role="alert">
          <Wording>{error.message}</Wording>
        </p>
      )}
      {last && faults.some((fault) => fault?.includes("--encoding")) && (
        <EncodingChoice onChoose={(encoding) => start({ ...last, encoding })} />
      )}
      {last && isTaken && (
        <TakenName
          message={error.message}
          onChoose={(choice) => start({ ...last, ...choice })}
          onCancel={cancel}
        />
      )}
    </div>
  );
}

async function send({ files, ...query }: Attempt & { signal: AbortSignal }): Promise<ImportReport> {
  const chosen = await files;
  if (chosen.length === 0) throw new Error("That holds no files.");
  const excess = uploadExcess({
    files: chosen.length,
    bytes: chosen.reduce((sum, { file }) => sum + file.size, 0),
  });
  if (excess) throw new Error(excess);
  const form = new FormData();
  for (const { path, file } of chosen) form.append("files", file, path);
  return client().importFiles(form, query);
}
