import type { Bus } from "@mishap/bus/bus";
import { type RunningService, together } from "@mishap/bus/service";
import * as subjects from "@mishap/schemas/subjects/desktop-registry";
import type { Database } from "../../store/database/tables.ts";
import { desktopDemand, freePlace, holdPlace } from "../../store/desktops/desktop-places.ts";
import { findDownloadedBlob, saveDownload } from "../../store/imports/downloads.ts";

/** Keeps what the replicas of vm-pool and agent-runner must share. Jobs that are held want no desktop. */
export function answerPools(
  { requests }: Bus,
  db: Database,
  { holdJobs }: { holdJobs: boolean },
): RunningService {
  return together(
    requests.answer(subjects.demand, async () => (holdJobs ? [] : desktopDemand(db))),
    requests.answer(subjects.holdPlace, (request) => holdPlace(db, request)),
    requests.answer(subjects.freePlace, ({ id }) => freePlace(db, id).then(() => ({}))),
    requests.answer(subjects.findDownload, async ({ url }) => ({ blob: await findDownloadedBlob(db, url) })),
    requests.answer(subjects.noteDownload, (download) => saveDownload(db, download).then(() => ({}))),
  );
}
