import { BlobHash } from "@mishap/schemas/common/blob-hash";
import { MAX_BLOB_BYTES } from "@mishap/schemas/jobs/size-limits";
import { z } from "zod";
import { answers, type Routes } from "../route-parts.ts";

const Bytes = z.unknown().meta({ type: "string", format: "binary" });
const AnyFile = { content: { "*/*": { schema: Bytes } } };
const Hashed = z.object({ hash: BlobHash });

/** Only types that cannot run script. Anything else is served as a download. */
const SIGNATURES: [type: string, offset: number, signature: string][] = [
  ["image/png", 1, "PNG\r\n"],
  ["image/jpeg", 0, "\xff\xd8\xff"],
  ["image/webp", 8, "WEBP"],
  ["video/mp4", 4, "ftyp"],
];

export const blobRoutes: Routes = async (app, { blobs }) => {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, (_request, body, done) => done(null, body));

  app.post(
    "/blobs",
    {
      bodyLimit: MAX_BLOB_BYTES,
      schema: {
        summary: "Store the body's bytes, for a task's `upload_file` step",
        consumes: ["application/octet-stream"],
        body: Bytes,
        response: { 201: Hashed },
      },
    },
    async ({ body }, reply) =>
      reply.code(201).send({ hash: await blobs.put(Buffer.isBuffer(body) ? body : Buffer.of()) }),
  );

  app.get(
    "/blobs/:hash",
    answers("Read a screenshot or another blob", AnyFile, { params: Hashed }),
    async ({ params }, reply) => {
      const bytes = await blobs.get(params.hash);
      const [type] =
        SIGNATURES.find(
          ([, offset, signature]) =>
            bytes.toString("latin1", offset, offset + signature.length) === signature,
        ) ?? [];
      return reply
        .type(type ?? "application/octet-stream")
        .header("content-disposition", type ? "inline" : "attachment")
        .header("content-security-policy", "sandbox; default-src 'none'")
        .header("cache-control", "private, max-age=31536000, immutable")
        .send(bytes);
    },
  );
};
