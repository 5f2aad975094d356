import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  NoSuchKey,
  NotFound,
  PutObjectCommand,
  S3Client,
  type S3ClientConfig,
} from "@aws-sdk/client-s3";
import { sha256 } from "@mishap/runtime/sha256";
import { BlobHash } from "@mishap/schemas/common/blob-hash";
import { BlobDamaged, BlobNotFound, type BlobStore } from "./blob-store.ts";

export class S3BlobStore implements BlobStore {
  readonly #client: S3Client;
  readonly #bucket: string;
  readonly #prefix: string;

  constructor(bucket: string, prefix: string, access: S3ClientConfig) {
    this.#bucket = bucket;
    this.#prefix = prefix;
    this.#client = new S3Client({
      ...access,
      forcePathStyle: access.endpoint !== undefined,
      // Not every store knows the newer checksums, and `get` checks the hash anyway.
      requestChecksumCalculation: "WHEN_REQUIRED",
      responseChecksumValidation: "WHEN_REQUIRED",
      requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000 },
    });
  }

  /** Always uploads, which is also what renews the blob's date and mends a damaged copy. */
  async put(bytes: Uint8Array): Promise<BlobHash> {
    const hash = sha256(bytes);
    await this.#client.send(new PutObjectCommand({ ...this.#object(hash), Body: bytes }));
    return hash;
  }

  async get(hash: BlobHash): Promise<Buffer> {
    // Twice, since the first copy may have been spoilt on its way here.
    for (let tries = 2; tries > 0; tries--) {
      const { Body } = await this.#client.send(new GetObjectCommand(this.#object(hash))).catch((error) => {
        throw error instanceof NoSuchKey ? new BlobNotFound(hash) : error;
      });
      const bytes = Buffer.from((await Body?.transformToByteArray()) ?? []);
      if (sha256(bytes) === hash) return bytes;
    }
    throw new BlobDamaged(hash);
  }

  async has(hash: BlobHash): Promise<boolean> {
    return (await this.lastPut(hash)) !== undefined;
  }

  async lastPut(hash: BlobHash): Promise<Date | undefined> {
    try {
      return (await this.#client.send(new HeadObjectCommand(this.#object(hash)))).LastModified;
    } catch (error) {
      if (error instanceof NotFound) return undefined;
      throw error;
    }
  }

  async delete(hash: BlobHash): Promise<void> {
    await this.#client.send(new DeleteObjectCommand(this.#object(hash)));
  }

  #object(hash: BlobHash): { Bucket: string; Key: string } {
    return { Bucket: this.#bucket, Key: `${this.#prefix}${BlobHash.parse(hash).slice(0, 2)}/${hash}` };
  }
}
