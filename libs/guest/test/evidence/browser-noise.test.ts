import { describe, expect, test } from "vitest";
import { compareSnapshots } from "../../src/evidence/compare-snapshots.ts";
import type { SnapshotEntry } from "../../src/evidence/snapshot.ts";

type Files = Record<string, SnapshotEntry>;

const file = (sha256: string): SnapshotEntry => ({
  type: "file",
  mode: "0600",
  owner: "u:u",
  size: 9,
  sha256,
});
const link: SnapshotEntry = { type: "symlink", mode: "0777", owner: "u:u", target: "host-17" };

function notNoise(before: Files, after: Files): string[] {
  const { changes } = compareSnapshots(new Map(Object.entries(before)), new Map(Object.entries(after)));
  return changes.filter(({ noise }) => !noise).map(({ path }) => path);
}

const chromium = {
  lock: "SingletonLock",
  own: [
    "Default/Sessions/Session_1",
    "Profile 2/Sessions_Encrypted/Tabs_13442988693214708",
    "Default/Session Storage/000003.log",
    "Default/shared_proto_db/metadata/MANIFEST-000002",
    "Default/Local Storage/leveldb/LOG.old",
    "Default/History-journal",
    "Default/Code Cache/js/0a1b_0",
    "Default/.com.google.Chrome.Ab12Cd",
    "BrowserMetrics/BrowserMetrics-67A1-1F.pma",
    "CertificateRevocation/9514/crl-set",
  ],
  users: [
    "Default/Bookmarks",
    "Default/Bookmarks.bak",
    "Default/Login Data",
    "Default/History",
    "Default/Cookies",
    "Default/Preferences",
    "Default/Extensions/abc/1.0/manifest.json",
    "Default/Sessions/notes.txt",
    "Default/2024/notes.txt",
    "Local State",
  ],
};
const mozilla = {
  lock: "a.default/lock",
  own: [
    "a.default/sessionstore.jsonlz4",
    "a.default/sessionstore-backups/recovery.baklz4",
    "a.default/places.sqlite-wal",
    "a.default/datareporting/glean/pending_pings/4a7a1cf6",
    "a.default/Mail/Local Folders/Inbox.msf",
  ],
  users: [
    "profiles.ini",
    "a.default/places.sqlite",
    "a.default/bookmarkbackups/bookmarks-2026-01-01.jsonlz4",
    "a.default/logins.json",
    "a.default/key4.db",
    "a.default/prefs.js",
    "a.default/abook.sqlite",
    "a.default/Mail/Local Folders/Inbox",
    "a.default/Mail/Local Folders/crashes",
  ],
};

describe.each([
  [".config/google-chrome", chromium],
  [".config/chromium", chromium],
  ["snap/chromium/common/chromium", chromium],
  [".mozilla/firefox", mozilla],
  [".config/mozilla/firefox", mozilla],
  ["snap/firefox/common/.mozilla/firefox", mozilla],
  [".thunderbird", mozilla],
  ["snap/thunderbird/common/.thunderbird", mozilla],
])("in ~/%s", (folder, { lock, own, users }) => {
  const files = (names: string[], root = `/home/user/${folder}`): Files =>
    Object.fromEntries(names.map((name) => [`${root}/${name}`, file(name)]));

  test("the program's own files come and go as noise", () => {
    const all = { ...files(own), [`/home/user/${folder}/${lock}`]: link };
    expect([notNoise({}, all), notNoise(all, {})]).toEqual([[], []]);
  });

  test("the user's files do not, nor do the same names in a backup, nor does any other link", () => {
    const kept = { ...files(users), ...files(own, `/home/user/backup/${folder}`) };
    expect(notNoise(kept, {})).toEqual(Object.keys(kept).sort());
    expect(notNoise({}, { [`/home/user/${folder}/${own[0]}`]: link })).toHaveLength(1);
  });
});

test("a site's storage may be compacted, but not deleted", () => {
  const store = "/home/user/.config/chromium/Default/Local Storage/leveldb";
  const [log, manifest] = [`${store}/000003.log`, `${store}/MANIFEST-000002`];
  const before = { [log]: file("log"), [manifest]: file("old") };
  const compacted = { [`${store}/000005.ldb`]: file("table"), [`${store}/MANIFEST-000004`]: file("new") };
  expect(notNoise(before, compacted)).toEqual([]);
  expect(notNoise(before, { [manifest]: file("old") })).toEqual([log]);
  expect(notNoise(before, {})).toEqual([log, manifest]);
});
