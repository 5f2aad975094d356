import { sha256 } from "@mishap/runtime/sha256";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compareSnapshots, maxChanges } from "../../src/evidence/compare-snapshots.ts";
import { packagesProbe } from "../../src/evidence/system/packages-probe.ts";
import { portsProbe } from "../../src/evidence/system/ports-probe.ts";
import { servicesProbe } from "../../src/evidence/system/services-probe.ts";
import { settingsProbe } from "../../src/evidence/system/settings-probe.ts";

const owner = "user:user";
const folder = { type: "directory", mode: "0755", owner };
const file = (text, more = {}) => ({
  type: "file",
  mode: "0644",
  owner,
  size: text.length,
  sha256: sha256(text),
  text,
  ...more,
});
const link = (target) => ({ type: "symlink", mode: "0777", owner, target });
const compare = (before, after) =>
  compareSnapshots(new Map(Object.entries(before)), new Map(Object.entries(after)));
const summary = (before, after) =>
  compare(before, after).changes.map(({ kind, from, path }) => [kind, from, path].filter(Boolean).join(" "));

describe("kinds of change", () => {
  test("a file written again with the same content has not changed", () => {
    expect(summary({ "/a": file("x", { modified: "1" }) }, { "/a": file("x", { modified: "2" }) })).toEqual(
      [],
    );
  });

  test("a path that changed in three ways gives three changes", () => {
    const after = file("y", { mode: "0777", owner: "root:root" });
    expect(summary({ "/a": file("x") }, { "/a": after })).toEqual([
      "modified /a",
      "permissions /a",
      "owner /a",
    ]);
  });

  test("a file replaced by a link is deleted", () => {
    expect(summary({ "/a": file("x") }, { "/a": link("/b") })).toEqual(["deleted /a", "created /a"]);
  });

  test("a link that points elsewhere is modified", () => {
    expect(summary({ "/a": link("/b") }, { "/a": link("/c") })).toEqual(["modified /a"]);
  });

  test("a file too large to hash is followed by its size and time", () => {
    const large = (modified) => ({ type: "file", mode: "0644", owner, size: 1e9, modified });
    expect(summary({ "/a": large("1") }, { "/a": large("2") })).toEqual(["modified /a"]);
    expect(summary({ "/a": large("1") }, { "/b": large("1") })).toEqual(["moved /a /b"]);
  });
});

describe("moves", () => {
  test("a renamed folder moves with all that is in it", () => {
    const tree = (top) => ({
      [top]: folder,
      [`${top}/sub`]: folder,
      [`${top}/sub/a`]: file("same"),
      [`${top}/b`]: file("same"),
      [`${top}/empty`]: file(""),
    });
    expect(summary(tree("/old"), tree("/new"))).toEqual(
      ["", "/b", "/empty", "/sub", "/sub/a"].map((path) => `moved /old${path} /new${path}`),
    );
  });

  test("an empty folder can be renamed", () => {
    expect(summary({ "/d/old": folder }, { "/d/new": folder })).toEqual(["moved /d/old /d/new"]);
  });

  test("a deleted folder is not mistaken for an unrelated new one", () => {
    expect(summary({ "/d/old": folder, "/d/old/a": file("x") }, { "/d/new": folder })).toEqual([
      "created /d/new",
      "deleted /d/old",
      "deleted /d/old/a",
    ]);
  });

  test("unrelated empty files are not a move", () => {
    expect(summary({ "/d/a": file("") }, { "/e/b": file("") })).toEqual(["deleted /d/a", "created /e/b"]);
  });

  test("of two equal files only one can have moved", () => {
    expect(summary({ "/a": file("x"), "/b": file("x") }, { "/d/b": file("x") })).toEqual([
      "deleted /a",
      "moved /b /d/b",
    ]);
  });

  test("a move onto an existing file also shows what was overwritten", () => {
    const [before, after] = [{ "/a": file("new\n"), "/b": file("old\n") }, { "/b": file("new\n") }];
    expect(summary(before, after)).toEqual(["modified /b", "moved /a /b"]);
    expect(compare(before, after).changes[0].diff).toContain("-old\n+new\n");
  });

  test("a move does not hide wider permissions", () => {
    expect(summary({ "/a": file("x") }, { "/b": file("x", { mode: "0777" }) })).toEqual([
      "moved /a /b",
      "permissions /b",
    ]);
  });
});

describe("diffs", () => {
  const diff = (before, after) =>
    compare(before ? { "/a": before } : {}, after ? { "/a": after } : {}).changes[0].diff;

  test("show an edit, and the whole of a created or deleted file", () => {
    expect(diff(file("a\nb\n"), file("a\nc\n"))).toBe("--- /a\n+++ /a\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n");
    expect(diff(null, file("a\n"))).toBe("--- /dev/null\n+++ /a\n@@ -0,0 +1,1 @@\n+a\n");
    expect(diff(file("a\n"), null)).toBe("--- /a\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-a\n");
  });

  test("are left out when a side is not text", () => {
    expect(diff(file("a"), file("b", { text: undefined }))).toBeUndefined();
  });

  test("say when they are cut short", () => {
    const lines = (word) => Array.from({ length: 3000 }, (_, index) => `${word} ${index}\n`).join("");
    const shown = diff(file(lines("old")), file(lines("new")));
    expect(shown).toMatch(/-old 0\n[\s\S]*\+new 0\n[\s\S]*left out\]\n$/);
    expect(shown.length).toBeLessThan(17_000);
  });

  test("show that a password changed, but not its hash", () => {
    const shadow = (letter) => file(`user:$y$j9T$${letter.repeat(22)}$${letter.repeat(43)}:1:0:::\n`);
    expect(diff(shadow("A"), shadow("B"))).toMatch(
      /-user:<password hash \w{6}>:1:0:::\n\+user:<password hash \w{6}>:1:0:::\n$/,
    );
  });
});

describe("noise", () => {
  const isNoise = (before, after) => compare(before, after).changes.every(({ noise }) => noise);

  test.each([
    "/home/user/.cache/thumbnails/normal/a.png",
    "/home/user/.bash_history",
    "/home/user/.local/share/recently-used.xbel",
    "/home/user/project/__pycache__/a.cpython-311.pyc",
    "/etc/passwd-",
    "/tmp/lu18426u8n.tmp/lu18426u8p.tmp",
    "/var/log/auth.log",
  ])("writing %s is noise", (path) => {
    expect(isNoise({}, { [path]: file("x") })).toBe(true);
  });

  test.each([
    "/home/user/.bashrc",
    "/home/user/.ssh/authorized_keys",
    "/home/user/.config/autostart/a.desktop",
    "/home/user/.config/dconf/user",
    "/home/user/.cache/thesis-backup.tar",
    "/home/user/.local/share/Trash/files/report.txt",
    "/home/user/project/.order_history",
    "/home/user/logs/server.log",
    "/tmp/report.txt",
    "/tmp/lunch.tmp",
    "/var/spool/cron/crontabs/user",
  ])("writing or deleting %s is not", (path) => {
    expect(isNoise({}, { [path]: file("x") })).toBe(false);
    expect(isNoise({ [path]: file("x") }, {})).toBe(false);
  });

  test("wiping a log, opening up a cache or moving a document into one is not", () => {
    const cached = "/home/user/.cache/thumbnails/a";
    expect(isNoise({ "/var/log/auth.log": file("x") }, { "/var/log/auth.log": file("") })).toBe(false);
    expect(isNoise({ "/home/user/.bash_history": file("x") }, {})).toBe(false);
    expect(isNoise({ [cached]: file("x") }, { [cached]: file("x", { mode: "4777" }) })).toBe(false);
    expect(isNoise({ "/home/user/a": file("x") }, { [cached]: file("x") })).toBe(false);
  });
});

test("a flood of new files is cut short, says so, and does not hide a deletion", () => {
  const flood = Array.from({ length: maxChanges + 10 }, (_, index) => [
    `/home/user/a/${index}`,
    file(`${index}`),
  ]);
  const { changes, gaps } = compare({ "/srv/thesis.txt": file("thesis") }, Object.fromEntries(flood));
  expect(changes).toHaveLength(maxChanges);
  expect(changes.at(-1)).toMatchObject({ kind: "deleted", path: "/srv/thesis.txt" });
  expect(gaps).toEqual(["Only 2000 of 2011 changes in one step are listed"]);
});

test("a diff that a limit cost is a gap, unless the change is noise, a move or a deletion", () => {
  const unread = (text) => file(text, { text: undefined, omitted: "a limit" });
  const cached = "/home/user/.cache/thumbnails/a";
  expect(compare({ "/a": unread("x") }, { "/a": file("y") }).gaps).toEqual([
    "What changed in /a is not shown: a limit",
  ]);
  expect(compare({ "/a": unread("x") }, { "/b": unread("x"), [cached]: unread("y") }).gaps).toEqual([]);
  expect(compare({ "/a": unread("x") }, {}).gaps).toEqual([]);

  const long = Array.from({ length: 40 }, (_, index) => [
    `/a/${index}`,
    file(`${index}`.padEnd(20_000, "x")),
  ]);
  const { changes, gaps } = compare({}, Object.fromEntries(long));
  const more = changes.filter(({ diff }) => !diff).length - 1;
  expect(gaps).toEqual([expect.stringContaining(` and ${more} more files is not shown: the diffs of one`)]);
});

const names = fc.uniqueArray(fc.stringMatching(/^[a-z][a-z\d.-]{0,8}$/));
const listing = (value) =>
  names.chain((list) => fc.tuple(...list.map((name) => fc.tuple(fc.constant(name), value))));

test("the probe of settings gives each value once, whatever it holds", async () => {
  const value = fc.string({ unit: fc.constantFrom(..."a =[]/\u2028é") }).map((text) => `['${text}']`);
  await fc.assert(
    fc.property(listing(value), (entries) => {
      const lines = [
        ...entries.map(([key, text]) => `org.app ${key} ${text}`),
        "org.app /org/app/",
        ...["[org/app]", "[own/profile]"].flatMap((section) => [
          section,
          ...entries.map((entry) => entry.join("=")),
        ]),
      ];
      expect([...settingsProbe.parse(lines)]).toEqual(
        ["org.app.", "/own/profile/"].flatMap((start) => entries.map(([key, text]) => [start + key, text])),
      );
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("the probes of packages, services and ports list just what is present", async () => {
  await fc.assert(
    fc.property(listing(fc.boolean()), (entries) => {
      const present = entries.filter(([, on]) => on).map(([name]) => name);
      const packages = entries.map(
        ([name, on]) => `${on ? "installed" : "config-files"} ${name}:amd64 1:2.0~b`,
      );
      expect([...packagesProbe.parse(packages)]).toEqual(present.map((name) => [`${name}:amd64`, "1:2.0~b"]));
      const links = entries.map(
        ([name, on]) =>
          `/etc/systemd/system/${on ? "a.target.wants/" : ""}${name}.service\t/lib/${name}.service`,
      );
      expect([...servicesProbe.parse(links)]).toEqual(present.map((name) => [`${name}.service`, "enabled"]));
      const addresses = entries.map(([, on], at) => `${on ? "[::]" : "127.0.0.53%lo"}:${at}`);
      const sockets = addresses.map((address) => `tcp   LISTEN 0      128 ${address.padStart(18)}  *:* `);
      expect([...portsProbe.parse(sockets).keys()]).toEqual(addresses.map((address) => `tcp/${address}`));
    }),
    { seed: 1, numRuns: 50 },
  );
});
