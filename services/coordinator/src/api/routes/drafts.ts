import { CheckedDraft, JobDraft, RepeatedJob } from "@mishap/schemas/jobs/job-draft";
import { ModelListing } from "@mishap/schemas/jobs/model-listing";
import { checkDraft } from "../../jobs/accept/check-draft.ts";
import { listModels } from "../../jobs/accept/list-models.ts";
import { repeatJob } from "../../jobs/accept/repeat-job.ts";
import { InvalidInput } from "../../jobs/refusals.ts";
import { withFileBody } from "../file-body.ts";
import { answers, byId, type Routes } from "../route-parts.ts";

/** What it takes to write a job in a form. */
export const draftRoutes: Routes = async (app, parts) => {
  // A form is checked at each pause in typing, and whenever a job changes.
  const checking = { ...parts, recentChecks: new Map() };
  app.post(
    "/drafts",
    answers("Join a form's fields and a text into one job, and check it", CheckedDraft, { body: JobDraft }),
    ({ body: { fields, text } }) =>
      withFileBody(text.trim() ? Buffer.from(text) : {}, (file) => checkDraft(checking, fields, file)).catch(
        asAnswer,
      ),
  );

  app.get("/jobs/:id/again", byId("Write a job that repeats this one", RepeatedJob), ({ params }) =>
    repeatJob(parts.db, params.id),
  );

  app.get("/models", answers("List priced models, and the providers that have a key", ModelListing), () =>
    listModels(parts.bus),
  );
};

/** A draft is expected to have faults, so they are its answer. */
function asAnswer(error: unknown): CheckedDraft {
  if (!(error instanceof InvalidInput)) throw error;
  return { conflicts: [], errors: error.errors, ready: null };
}
