import { ImportBundle, ImportReceipt } from "@mishap/schemas/jobs/import-bundle";
import { MAX_IMPORT_BYTES } from "@mishap/schemas/jobs/size-limits";
import { SuiteFile } from "@mishap/schemas/jobs/suite-file";
import { Suite, SuiteListing, SuiteName } from "@mishap/schemas/tasks/suite";
import { z } from "zod";
import { importRequest } from "../../jobs/imports/import-bundle.ts";
import { notFound } from "../../jobs/refusals.ts";
import { findSuite, listSuites } from "../../jobs/suites/known-suites.ts";
import { wholePage } from "../../store/database/page.ts";
import { consumes, takeFileBodies, withFileBody } from "../file-body.ts";
import { answers, pageOf, type Routes } from "../route-parts.ts";

const name = SuiteName.optional().describe("With a suite file: what to call the suite");
const takesImport = { consumes, querystring: z.object({ name }), body: z.union([ImportBundle, SuiteFile]) };

export const importRoutes: Routes = async (app, { db, blobs }) => {
  takeFileBodies(app);

  const options = answers("Store a suite, or results made elsewhere", ImportReceipt, takesImport);
  app.post("/imports", { ...options, bodyLimit: MAX_IMPORT_BYTES }, ({ body, query }) =>
    withFileBody(body, (file) => importRequest({ db, blobs }, file, query.name)),
  );

  app.get("/suites", answers("List the imported and bundled suites", pageOf(SuiteListing)), async () =>
    wholePage(await listSuites(db)),
  );

  app.get(
    "/suites/:name",
    answers("Read a suite", Suite, { params: z.object({ name: SuiteName }) }),
    async ({ params: { name } }) => (await findSuite(db, name)) ?? notFound(`There is no suite "${name}"`),
  );
};
