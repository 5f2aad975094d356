import { z } from "zod";

export const BlobHash = z.string().regex(/^[0-9a-f]{64}$/, "expected a SHA-256 hash in lower-case hex");
export type BlobHash = z.infer<typeof BlobHash>;
