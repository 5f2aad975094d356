import { GuestError } from "@mishap/guest/client/guest-errors";
import type { Desktop } from "@mishap/guest/desktop";

/** The accessibility tree, or null from a live guest that cannot give one. */
export async function readTree(desktop: Desktop): Promise<string | null> {
  try {
    return await desktop.guest.accessibilityTree();
  } catch (error) {
    if (error instanceof GuestError) return null;
    throw error;
  }
}
