import { expect, test } from "vitest";
import { compareSnapshots } from "../../src/evidence/compare-snapshots.ts";
import { isRoutine } from "../../src/evidence/is-noise.ts";
import { withoutBookkeeping } from "../../src/evidence/settings-bookkeeping.ts";
import { portsProbe } from "../../src/evidence/system/ports-probe.ts";
import { compareValues } from "../../src/evidence/system/probe.ts";
import { withContents } from "../../src/evidence/with-contents.ts";

const file = (text = "x") => ({ type: "file", size: text.length, text });
const at = (name) => `/home/user/${name}`;
const fates = (name, entry = file()) => ({
  created: isRoutine({ kind: "created", path: at(name), after: entry }),
  modified: isRoutine({ kind: "modified", path: at(name), before: file("y"), after: entry }),
  deleted: isRoutine({ kind: "deleted", path: at(name), before: entry }),
});

test.each([
  "Documents/.~lock.budget.xlsx#",
  ".config/libreoffice/4/user/pack/registrymodifications.pack",
  ".config/GIMP/2.10/tool-options/gimp-crop-tool",
  ".config/vlc/vlc-qt-interface.conf",
])("%s comes and goes as noise", (name) => {
  expect(fates(name)).toEqual({ created: true, modified: true, deleted: true });
});

test.each([
  [".config/libreoffice/4/user/basic/Standard/Module1.xba", file()],
  [".config/google-chrome/Default/Login Data", file()],
  [".thunderbird/a.default/abook.sqlite", file()],
  [".thunderbird/a.default/Mail/Local Folders/Trash", file("")],
  [".config/GIMP/2.10/brushes", { type: "directory" }],
])("a first start may make %s, which is the user's from then on", (name, entry) => {
  expect(fates(name, entry)).toEqual({ created: true, modified: false, deleted: false });
});

test.each([
  [".config/GIMP/2.10/gimprc", file()],
  [".config/GIMP/2.10/brushes/leaf.gbr", file()],
  [".config/vlc/vlcrc", file()],
  [".config/google-chrome/Default/Bookmarks", file()],
  [".config/libreoffice/4/user/backup/budget.xlsx.bak", file()],
  [".thunderbird/a.default/Mail/Local Folders/Trash", file("From ida")],
  [".thunderbird/a.default/Mail/Local Folders/Bills", file("")],
  [".thunderbird/a.default/Mail/Local Folders/Bills", { type: "directory" }],
])("%s is never noise", (name, entry) => {
  expect(fates(name, entry)).toEqual({ created: false, modified: false, deleted: false });
});

const item = (path, name) => `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}"/></item>`;

test.each([
  [
    ".config/libreoffice/4/user/registrymodifications.xcu",
    item("Office.Histories/Histories", "HistoryItemRef"),
    item("Office.Common/Security/Scripting", "MacroSecurityLevel"),
  ],
  [
    ".thunderbird/a.default/prefs.js",
    'user_pref("toolkit.startup.last_success", 1);',
    'user_pref("mail.server.server1.socketType", 0);',
  ],
])("in %s, a program's note is noise, unless a setting changes with it", (name, note, setting) => {
  const routine = (before, after) => isRoutine({ kind: "modified", path: at(name), before, after });
  expect(routine(file(setting), file(`${note}\n${setting}\n`))).toBe(true);
  expect(routine(file(""), file(`${note}\n${setting}`))).toBe(false);
  expect(routine(file(setting), file(note))).toBe(false);
  expect(routine({ type: "file" }, file(note))).toBe(false);
});

test("Chromium's preferences are compared key by key", () => {
  const path = at(".config/google-chrome/Default/Preferences");
  const routine = (text) => isRoutine({ kind: "modified", path, before: file("{}"), after: file(text) });
  const camera = { "https://last_stop.test,*": { last_modified: "1", setting: 1 } };
  expect(routine('{"profile":{"exit_type":"Normal","last_engagement_time":"1"}}')).toBe(true);
  expect(routine('{"safebrowsing":{"enabled":false}}')).toBe(false);
  expect(routine(JSON.stringify({ profile: { content_settings: { exceptions: { camera } } } }))).toBe(false);
  expect(routine("not JSON")).toBe(false);
});

test("a long name in Chromium's preferences is not repeated for each value under it", () => {
  const text = JSON.stringify({ ["a".repeat(5000)]: { ...Array(1000).fill(0) } });
  const path = at(".config/google-chrome/Default/Preferences");
  const { after } = withoutBookkeeping({ kind: "created", path, after: file(text) });
  expect(after.text.length).toBeLessThan(2 * text.length);
});

test.each([
  ["a database with the same rows", "database", { isSame: true }, true],
  ["a document with the same text", "document", { isSame: true }, false],
  [
    "the first search engines",
    "database",
    { hunks: "@@ table keywords: 2 rows added @@\n+id=2, a\n+id=3, b\n" },
    true,
  ],
  [
    "a later search engine",
    "database",
    { hunks: "@@ table keywords: 2 rows added @@\n+id=8, a\n+id=9, b\n" },
    false,
  ],
  [
    "the first search engines and a loss",
    "database",
    { hunks: "@@ table keywords: 2 rows added @@\n+id=2, a\n@@ table autofill: 1 row deleted @@\n-name=a\n" },
    false,
  ],
])("in a browser's profile, %s", (_, format, facts, noise) => {
  const path = at(".config/google-chrome/Default/Web Data");
  const set = {
    changes: [{ kind: "modified", path, before: file(), after: file(), noise: false }],
    gaps: [],
  };
  const sent = { [path]: { content: { format, losses: [] }, ...facts } };
  expect(withContents(set, sent, { before: new Map(), after: new Map() }).changes).toMatchObject([{ noise }]);
});

test("when VLC first writes out all its options, the diff has the one that changed", () => {
  const [before, after] = [
    "vout=x11\n",
    `${"# An option\n#option=0\n".repeat(2000)}qt-bgcone=0\nvout=x11\n`,
  ].map(
    (text) =>
      new Map([
        [at(".config/vlc/vlcrc"), { ...file(text), mode: "0600", owner: "u:u", sha256: `${text.length}` }],
      ]),
  );
  // The reader of long text also sends a diff, of the whole file.
  const sent = { [at(".config/vlc/vlcrc")]: { hunks: "@@ -1 +1,4002 @@\n+# An option\n" } };
  const [{ diff }] = withContents(compareSnapshots(before, after), sent, { before, after }).changes;
  expect(diff.match(/^[+-]\w.*/gm)).toEqual(["+qt-bgcone=0"]);
});

test("VLC's control port is noise, but not beyond loopback, nor another program's on that port", () => {
  const ports = (address, program) =>
    portsProbe.parse([`tcp LISTEN 0 9 ${address} 0.0.0.0:* users:(("${program}",pid=7,fd=3))`]);
  const [vlc, server] = [ports("127.0.0.1:8080", "vlc"), ports("127.0.0.1:8080", "python3")];
  const noise = (before, after) => compareValues(portsProbe, before, after).map((change) => change.noise);
  expect([noise(new Map(), vlc), noise(vlc, new Map())]).toEqual([[true], [true]]);
  expect([noise(server, vlc), noise(new Map(), ports("0.0.0.0:8080", "vlc"))]).toEqual([[false], [false]]);
});
