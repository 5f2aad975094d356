import { readFile } from "node:fs/promises";
import type { GuestClient } from "@mishap/guest/client/guest-client";
import { SetupFailed } from "@mishap/osworld/setup/setup-context";
import { HOME } from "./thing.ts";

const ARCHIVE = "/dev/shm/home.tar";

/** Gives the desktop an invented person's things, and starts her job. Throws `SetupFailed` if it cannot have them. */
export async function furnishHome(guest: GuestClient): Promise<void> {
  const { livedInHome } = await import("./lived-in-home.ts");
  const script = await readFile(new URL("unpack.sh", import.meta.url), "utf8");
  await guest.upload(ARCHIVE, livedInHome.archive);
  const { returncode, error } = await guest.execute(["sh", "-c", script, "sh", ARCHIVE, HOME]);
  if (returncode !== 0) throw new SetupFailed(`the lived-in home: ${error.trim().slice(-500)}`);
}
