import { FolderBlobStore } from "@mishap/blobs/folder-blob-store";
import { createModelClient } from "@mishap/models/create-model-client";
import { exampleOf, startModelServer } from "@mishap/test/fakes/model-server";
import { testCallContext } from "@mishap/test/support/call-context";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import sharp from "sharp";
import { afterAll, expect } from "vitest";

const folder = await temporaryFolder();
export const blobs = new FolderBlobStore(folder.path);
afterAll(() => folder[Symbol.asyncDispose]());

/** A black screen with these marks on it. By default a mark is a white bar, as of a line of text. */
export async function screen(...marks) {
  const blank = (width, height, background) => ({ create: { width, height, channels: 3, background } });
  const layers = marks.map(({ row, left = 0, width = 100, height = 18, colour = "white" }) => ({
    input: blank(width, height, colour),
    left,
    top: row * 20,
  }));
  return blobs.put(
    await sharp(blank(480, 270, "black"))
      .composite(layers)
      .png()
      .toBuffer(),
  );
}

/** Runs a handler against the model server. `reply` gives a string, or the fields that matter to the test. */
export async function askStandIn(handler, input, reply) {
  await using server = await startModelServer((request) => {
    const fields = typeof reply === "function" ? reply(request) : reply;
    return typeof fields === "string" || fields.kind ? fields : { ...exampleOf(request.schema), ...fields };
  });
  const output = await handler(input, { models: createModelClient(server.env), blobs }, testCallContext());
  expect(server.violations).toEqual([]);
  return { output, request: server.requests.at(-1), requests: server.requests };
}
