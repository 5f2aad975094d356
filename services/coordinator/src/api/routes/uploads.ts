import multipart from "@fastify/multipart";
import { isEncoding } from "@mishap/formats/files/read-text-file";
import { ImportReport } from "@mishap/schemas/jobs/import-report";
import { SuiteName } from "@mishap/schemas/tasks/suite";
import { z } from "zod";
import { importUpload } from "../../jobs/imports/import-upload.ts";
import { documentBodies } from "../file-body.ts";
import { receiveFiles } from "../receive-files.ts";
import { answers, type Routes } from "../route-parts.ts";

const querystring = z.object({
  name: SuiteName.optional().describe("What to call the suite; by default after the file or folder"),
  encoding: z
    .string()
    .refine(isEncoding, "expected a name such as windows-1252, shift_jis or gbk")
    .optional()
    .describe("Of CSV and TSV files that are not in UTF-8 or UTF-16"),
  replace: z.stringbool().optional().describe("Without it, a name that another suite has gives 409"),
});

const File = z.unknown().meta({ type: "string", format: "binary" });
const body = z.object({
  files: z.array(File).min(1).describe("A file's name may hold folders, as in `tasks/a.yaml`"),
});

export const uploadRoutes: Routes = async (app, parts) => {
  app.removeAllContentTypeParsers();
  await app.register(multipart);
  documentBodies(app);

  const takesFiles = { consumes: ["multipart/form-data"], querystring, body };
  const options = answers(
    "Read files as `mishap import` does, and store what they hold",
    ImportReport,
    takesFiles,
  );
  app.post("/uploads", options, (request, reply) => {
    const left = new AbortController();
    reply.raw.on("close", () => left.abort());
    const receive = (folder: string): Promise<void> => receiveFiles(request, folder);
    return importUpload(parts, { ...request.query, receive, signal: left.signal });
  });
};
