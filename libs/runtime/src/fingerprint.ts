import { sha256 } from "./sha256.ts";

/** Stands for a long text where results must tell it from another, as a policy does in a judge's settings. */
export function fingerprint(text: string): string {
  return sha256(text).slice(0, 12);
}
