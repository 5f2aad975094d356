import { BadFile } from "@mishap/formats/files/bad-file";
import { type DataFile, parseDataFile } from "@mishap/formats/files/read-data-file";
import { decodeText } from "@mishap/formats/files/read-text-file";
import type { FastifyInstance } from "fastify";
import { Lexer } from "yaml";
import type { z } from "zod";
import { InvalidInput, MOST_ERRORS } from "../jobs/refusals.ts";
import { validatorOf } from "./problem.ts";

const YAML_TYPES = ["application/yaml", "application/x-yaml", "text/yaml", "text/x-yaml"];
/** The parser takes up to a kilobyte for each, and holds up every job meanwhile. Counting them costs little. */
const MAX_YAML_TOKENS = 500_000;

/** For the schema of a route that calls `withFileBody`. */
export const consumes = ["application/json", "application/yaml"];

/** Lets the routes of `app` take YAML. */
export function takeFileBodies(app: FastifyInstance): void {
  app.addContentTypeParser(YAML_TYPES, { parseAs: "buffer" }, (_request, bytes, done) => done(null, bytes));
  documentBodies(app);
}

/** The `body` schemas of the routes of `app` only document, since a file's reader checks it. */
export function documentBodies(app: FastifyInstance): void {
  app.setValidatorCompiler<z.ZodType>(({ schema, httpPart }) =>
    httpPart === "body" ? () => true : validatorOf(schema),
  );
}

/** Lends a body as the file that it would be on a disk. A fault that is found in YAML gets its line. */
export async function withFileBody<Result>(
  body: unknown,
  use: (file: DataFile & { isYaml: boolean }) => Promise<Result>,
): Promise<Result> {
  let file: DataFile = { path: "body", value: body, locate: () => "" };
  const isYaml = Buffer.isBuffer(body);
  try {
    if (isYaml) file = parseYamlBody(body, file.path);
    return await use({ ...file, isYaml });
  } catch (error) {
    if (!(error instanceof BadFile || (isYaml && error instanceof InvalidInput))) throw error;
    const { errors = [{ field: "", message: error.message.replace(/^body:(?=\d)/, "line ") }] } = error;
    throw new InvalidInput(
      errors.map(({ field, message }, index) => {
        const line = index < MOST_ERRORS && file.locate(field).split(":")[1];
        return { field, message: line ? `${message} (line ${line})` : message };
      }),
    );
  }
}

function parseYamlBody(bytes: Buffer, name: string): DataFile {
  if (!new Lexer().lex(decodeText(bytes, name)).drop(MAX_YAML_TOKENS).next().done)
    throw new BadFile(`The body has more than the limit of ${MAX_YAML_TOKENS} YAML tokens; send it as JSON`);
  return parseDataFile(bytes, name);
}
