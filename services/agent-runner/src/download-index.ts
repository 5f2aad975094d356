import type { Requests } from "@mishap/bus/requests";
import type { DownloadIndex } from "@mishap/osworld/setup/download-cache";
import { findDownload, noteDownload } from "@mishap/schemas/subjects/desktop-registry";

/** The coordinator's record of downloads, which all replicas share and an imported cache fills. */
export function downloadIndex(requests: Requests): DownloadIndex {
  return {
    find: async (url, signal) => (await requests.insist(findDownload, { url }, signal)).blob,
    note: async (url, blob, signal) => void (await requests.insist(noteDownload, { url, blob }, signal)),
  };
}
