import { commaList, type Environment, readEnvironment } from "@mishap/runtime/environment";
import { z } from "zod";
import type { FixedGuest } from "../vm/fixed-machines.ts";
import { runProgram } from "./run-program.ts";

const GuestUrl = z
  .string()
  .refine(
    (text) => /^http:\/\/[^/@?#]+\/?$/.test(text) && URL.canParse(text),
    "write each as http://HOST:PORT",
  )
  .transform((text) => new URL(text).origin);

/** The operator's own guests, which the operator's own command resets. */
export function attachedGuests(env: Environment): FixedGuest[] {
  const { MISHAP_ATTACHED_URLS: urls, MISHAP_ATTACHED_RESET: command } = readEnvironment(env, {
    MISHAP_ATTACHED_URLS: commaList(GuestUrl),
    MISHAP_ATTACHED_RESET: z.string(),
  });
  return [...new Set(urls)].map((url) => {
    const { hostname, port } = new URL(url);
    const host = hostname.replace(/^\[|\]$/g, "");
    return {
      id: url,
      async reset(signal) {
        const variables = { ...env, MISHAP_GUEST_URL: url, MISHAP_GUEST_HOST: host };
        await runProgram(["/bin/sh", "-c", command], variables, signal).catch((cause) => {
          throw new Error(`MISHAP_ATTACHED_RESET did not reset ${url}`, { cause });
        });
        return { host, port: Number(port || 80) };
      },
    };
  });
}
