import { packExport } from "@mishap/formats/archive/pack-export";
import { ExportFormat } from "@mishap/schemas/jobs/export";
import { z } from "zod";
import { readExportedJob } from "../../jobs/results/read-exported-job.ts";
import { ById, type Routes } from "../route-parts.ts";

export const exportRoutes: Routes = async (app, { db, blobs }) => {
  app.get(
    "/jobs/:id/export",
    {
      // An answer to HEAD would be made whole, and thrown away.
      exposeHeadRoute: false,
      schema: {
        summary: "Download a job's results in another tool's layout, as a .tar.gz",
        params: ById,
        querystring: z.object({ format: ExportFormat }),
        response: {
          200: { content: { "application/gzip": { schema: z.any().meta({ format: "binary" }) } } },
        },
      },
    },
    async ({ params: { id }, query: { format } }, reply) => {
      const gone = new AbortController();
      reply.raw.once("close", () => gone.abort());
      const { summary, archive } = packExport(await readExportedJob(db, blobs, id, gone.signal), format);
      return reply
        .type("application/gzip")
        .header("content-disposition", `attachment; filename="${id}-${format}.tar.gz"`)
        .header("mishap-export", JSON.stringify(summary))
        .send(archive);
    },
  );
};
