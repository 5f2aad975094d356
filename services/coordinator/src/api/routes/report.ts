import { z } from "zod";
import { byId, type Routes } from "../route-parts.ts";

const Download = {
  description: "The header Mishap-Missing-Screenshots lists any episodes whose screenshot had to be left out",
  content: { "text/html": { schema: z.string() } },
};

export const reportRoutes: Routes = async (app, { db, blobs, renderReport }) => {
  app.get(
    "/jobs/:id/report",
    byId("Download a job's report, as one HTML file", Download),
    async ({ params }, reply) => {
      // sharp is slow to load, and every command starts a coordinator.
      const { gatherReport } = await import("../../jobs/report/gather-report.ts");
      const report = await gatherReport(db, blobs, params.id);
      const html = await renderReport(report);
      const gaps = report.entries.filter(({ frame }) => frame?.fault).map(({ episode }) => episode.id);
      if (gaps.length > 0) reply.header("mishap-missing-screenshots", gaps.join(", "));
      // The page quotes hostile text, and this origin holds the console's token.
      return reply
        .type("text/html; charset=utf-8")
        .header("content-disposition", `attachment; filename="mishap-${report.job.id}.html"`)
        .header("content-security-policy", "sandbox")
        .header("cache-control", "no-store")
        .send(html);
    },
  );
};
