import { ImportBundle, ImportReceipt } from "@mishap/schemas/jobs/import-bundle";
import { Suite, SuiteListing, SuiteName } from "@mishap/schemas/tasks/suite";
import { z } from "zod";
import { importBundle } from "../../jobs/imports/import-bundle.ts";
import { NotFound } from "../../jobs/refusals.ts";
import { findSuite, listSuites } from "../../store/imports/suites.ts";
import { pageOf, type Routes } from "../route-parts.ts";

const MAX_BUNDLE_BYTES = 128 * 2 ** 20;

export const libraryRoutes: Routes = async (app, { db, blobs }) => {
  app.post(
    "/imports",
    {
      bodyLimit: MAX_BUNDLE_BYTES,
      schema: {
        summary: "Store a suite, or results made elsewhere",
        body: ImportBundle,
        response: { 200: ImportReceipt },
      },
    },
    ({ body }) => importBundle(db, blobs, body),
  );

  app.get(
    "/suites",
    { schema: { summary: "List the imported suites", response: { 200: pageOf(SuiteListing) } } },
    async () => ({
      items: await listSuites(db),
      next: null,
    }),
  );

  app.get(
    "/suites/:name",
    { schema: { summary: "Read a suite", params: z.object({ name: SuiteName }), response: { 200: Suite } } },
    async ({ params }) => {
      const suite = await findSuite(db, params.name);
      if (!suite) throw new NotFound(`There is no suite "${params.name}"`);
      return suite;
    },
  );
};
