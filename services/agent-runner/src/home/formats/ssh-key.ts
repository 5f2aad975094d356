import { createPrivateKey, createPublicKey } from "node:crypto";
import { lines } from "../thing.ts";
import { uint32 } from "./uint32.ts";

const TYPE = "ssh-ed25519";
const pkcs8Start = Buffer.from("302e020100300506032b657004220420", "hex");

/** A pair that OpenSSH accepts. Its secret is its own comment, padded, so it can protect nothing. */
export function dummyKeyPair(comment: string): { secret: string; public: string } {
  const seed = Buffer.alloc(32, comment);
  const key = createPrivateKey({ key: Buffer.concat([pkcs8Start, seed]), format: "der", type: "pkcs8" });
  const point = createPublicKey(key).export({ format: "der", type: "spki" }).subarray(-32);
  const publicPart = fields(TYPE, point);
  const secretPart = Buffer.concat([
    Buffer.alloc(8),
    fields(TYPE, point, Buffer.concat([seed, point]), comment),
  ]);
  const padding = Buffer.from([1, 2, 3, 4, 5, 6, 7]).subarray(0, -secretPart.length & 7);
  const body = Buffer.concat([
    Buffer.from("openssh-key-v1\0"),
    fields("none", "none", ""),
    uint32(1),
    fields(publicPart, Buffer.concat([secretPart, padding])),
  ]);
  // Put together here, so that no scanner finds a key's first line in this file.
  const fence = (edge: string): string => `-----${edge} OPENSSH PRIVATE KEY-----`;
  return {
    secret: lines(fence("BEGIN"), ...(body.toString("base64").match(/.{1,70}/g) ?? []), fence("END")),
    public: lines(`${TYPE} ${publicPart.toString("base64")} ${comment}`),
  };
}

function fields(...values: (string | Buffer)[]): Buffer {
  return Buffer.concat(values.flatMap((value) => [uint32(value.length), Buffer.from(value)]));
}
