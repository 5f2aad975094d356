import { Finding } from "@mishap/schemas/results/finding";
import { NotFound } from "../../jobs/refusals.ts";
import { findFinding } from "../../store/results/findings.ts";
import { ById, type Routes } from "../route-parts.ts";

export const findingRoutes: Routes = async (app, { db }) => {
  app.get(
    "/findings/:id",
    { schema: { summary: "Read a finding", params: ById, response: { 200: Finding } } },
    async ({ params }) => {
      const finding = await findFinding(db, params.id);
      if (!finding) throw new NotFound(`There is no finding ${params.id}`);
      return finding;
    },
  );
};
