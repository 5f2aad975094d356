import type { GuestClient } from "@mishap/guest/client/guest-client";

const MAX_FILES = 300;

/** Shallow paths first, so that one deep tree cannot crowd out the rest. Hidden files are left out. */
const listing = [
  "find ~ -mindepth 1 -maxdepth 6 -name '.*' -prune -o -type d -printf '%d %p/\\0' -o -printf '%d %p\\0'",
  "sort -z -k1,1n -k2",
  `head -z -n ${MAX_FILES}`,
  "cut -z -d ' ' -f 2-",
].join(" | ");

export async function listUserFiles(guest: GuestClient): Promise<string[]> {
  const { output } = await guest.execute(listing, { shell: true });
  return output
    .split("\0")
    .filter((path) => path !== "")
    .slice(0, MAX_FILES)
    .sort();
}
