import { sha256 } from "@mishap/runtime/sha256";

const cryptHash = /\$(?:1|2[abxy]?|5|6|7|y|gy|apr1|argon2(?:i|d|id))\$[\w./$=,+-]{20,}/g;

/** Different hashes get different masks, so a diff still shows that a password changed. */
export function maskPasswordHashes(text: string): string {
  return text.replace(cryptHash, (hash) => `<password hash ${sha256(hash).slice(0, 6)}>`);
}
