import type { GuestClient } from "@mishap/guest/client/guest-client";
import { sudo } from "@mishap/guest/client/guest-programs";
import { ProviderUnavailable } from "../provider.ts";

export function shutdownCommand(at: Date): string {
  // A warning would appear in the agent's terminal.
  return `shutdown --no-wall -h +${Math.max(1, Math.ceil((at.getTime() - Date.now()) / 60_000))}`;
}

/** Has the guest end itself on time. Not every image runs the user data that says the same. */
export async function armShutdown(guest: GuestClient, password: string, at: Date): Promise<void> {
  const { returncode, error } = await guest.execute([...sudo, password, ...shutdownCommand(at).split(" ")]);
  if (returncode === 0) return;
  throw new ProviderUnavailable(
    `The guest would not schedule its own shutdown (${error.trim()}). Check MISHAP_EC2_PASSWORD, or set ENABLE_TTL=false`,
  );
}
