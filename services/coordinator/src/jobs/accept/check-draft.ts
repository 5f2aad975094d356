import type { DataFile } from "@mishap/formats/files/read-data-file";
import { writtenJob } from "@mishap/formats/job-file/check-job";
import type { CheckedDraft, WrittenFields } from "@mishap/schemas/jobs/job-draft";
import { estimateJob } from "./estimate-job.ts";
import { mergeDraft } from "./merge-draft.ts";
import type { PlanningParts } from "./plan-job.ts";
import { readJobRequest } from "./read-job-request.ts";

/** The dry run of a form. Throws what `readJobRequest` and `estimateJob` do. */
export async function checkDraft(
  parts: PlanningParts,
  boxes: WrittenFields,
  text: DataFile & { isYaml: boolean },
): Promise<CheckedDraft> {
  const further = writtenJob(text);
  const { job, clashes } = mergeDraft(boxes, further);
  const conflicts = clashes.map((clash) => ({
    ...clash,
    line: Number(text.locate(clash.rival).split(":")[1]) || null,
  }));
  if (conflicts.length > 0) return { conflicts, errors: [], ready: null };
  // Only in a task that somebody typed can a field be indented too far.
  const spec = await readJobRequest(parts.db, { ...text, value: job }, { ownTaskKeys: !further.tasks });
  return { conflicts, errors: [], ready: { job, estimate: await estimateJob(parts, spec) } };
}
