import { PutObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { openBlobStore } from "@mishap/blobs/open-blob-store";
import { afterAll, expect, test } from "vitest";
import { testBlobStore } from "../support/blob-store-contract.ts";
import { startSeaweedFs } from "../support/seaweedfs.ts";

const server = await startSeaweedFs();
afterAll(() => server[Symbol.asyncDispose]());
const open = (env = {}) => openBlobStore({ ...server.env, ...env });

const { env } = server;
const client = new S3Client({
  endpoint: env.MISHAP_S3_ENDPOINT,
  region: "us-east-1",
  forcePathStyle: true,
  requestChecksumCalculation: "WHEN_REQUIRED",
  credentials: { accessKeyId: env.MISHAP_S3_ACCESS_KEY_ID, secretAccessKey: env.MISHAP_S3_SECRET_ACCESS_KEY },
});

testBlobStore(await open(), (Key, Body) =>
  client.send(new PutObjectCommand({ Bucket: env.MISHAP_S3_BUCKET, Key, Body })),
);

test("deployments with different prefixes share no blob", async () => {
  const hash = await (await open({ MISHAP_S3_PREFIX: "one/" })).put(Buffer.from("ours"));
  expect(await (await open({ MISHAP_S3_PREFIX: "two/" })).has(hash)).toBe(false);
});

test("a wrong key is an error, never a missing blob", async () => {
  const hash = await (await open()).put(Buffer.from("kept"));
  const blobs = await open({ MISHAP_S3_SECRET_ACCESS_KEY: "wrong" });
  await expect(blobs.get(hash)).rejects.toThrow(/signature/i);
  await expect(blobs.has(hash)).rejects.toMatchObject({ $metadata: { httpStatusCode: 403 } });
});
