import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { uploadExcess } from "@mishap/results/wording/jobs/describe-import";
import { printableLine } from "@mishap/results/wording/printable";
import { errorCodes, type FastifyRequest } from "fastify";
import { InvalidInput, refuse, TooLarge } from "../jobs/refusals.ts";

const MAX_NAME_LENGTH = 1000;
/** Room for the names and headers of a form's parts. */
const MAX_HEADER_BYTES = 16 * 2 ** 20;

const clash = "another file or folder of the upload has this name";
const nameFaults: Record<string, string> = {
  EEXIST: clash,
  EISDIR: clash,
  ENOTDIR: clash,
  ENAMETOOLONG: "the name is too long",
};

/** Writes each part of a form under its file name. Only plain files are made, so no link can lead out of `folder`. */
export async function receiveFiles(request: FastifyRequest, folder: string): Promise<void> {
  const size = { files: 0, bytes: 0 };
  async function* counted(file: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of file) {
      size.bytes += chunk.length;
      refuseExcess(size);
      yield chunk;
    }
  }
  if (!request.isMultipart()) throw new errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE();
  let name = "";
  try {
    refuseExcess({ files: 0, bytes: Number(request.headers["content-length"]) - MAX_HEADER_BYTES });
    const limits = { fileSize: Infinity, parts: Infinity };
    for await (const part of request.parts({ preservePath: true, limits })) {
      if (part.type !== "file" || part.fieldname !== "files")
        refuse(part.fieldname, "expected only files, each in a part named `files`; settings go in the query");
      size.files++;
      refuseExcess(size);
      // A form escapes these three, and nothing else.
      name = (part.filename ?? "").replaceAll(/%(22|0A|0D)/g, (code) => decodeURIComponent(code));
      if (!isPlainPath(name))
        refuseName(name, "expected a name inside the upload, with no `..` and no leading `/`");
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await pipeline(part.file, counted, createWriteStream(join(folder, name), { flags: "wx" }));
    }
  } catch (error) {
    // A browser shows no answer until it has sent everything.
    request.raw.unpipe().resume();
    const { code = "", syscall, message } = error as NodeJS.ErrnoException;
    if (nameFaults[code]) refuseName(name, nameFaults[code]);
    if (syscall || error instanceof InvalidInput || error instanceof TooLarge) throw error;
    refuse("", `The body is not a whole form: ${message}`);
  }
  if (size.files === 0) refuse("files", "missing");
}

function isPlainPath(name: string): boolean {
  const parts = name.split("/");
  return (
    name.length <= MAX_NAME_LENGTH && !name.includes("\0") && parts.every((part) => !/^\.{0,2}$/.test(part))
  );
}

function refuseName(name: string, reason: string): never {
  return refuse("files", `"${printableLine(name, 200)}": ${reason}`);
}

function refuseExcess(size: { files: number; bytes: number }): void {
  const excess = uploadExcess(size);
  if (excess) throw new TooLarge(excess);
}
