import { Aspect } from "@mishap/schemas/episodes/change";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";
import { afterAll, expect, test } from "vitest";
import { run, sudo } from "./guest-shell.ts";
import { leaseDesktop } from "./test-desktops.ts";

const complete = { status: "complete", source: "host", reason: null };

/** What every provider of Mishap's own desktop must report alike. It takes one desktop from the bus's vm-pool. */
export async function testEvidence(bus) {
  const lease = await leaseDesktop(bus);
  const beforeSnapshot = await lease.changes();
  afterAll(() => lease[Symbol.asyncDispose]());

  async function setUp(script = "true") {
    await run(lease, script);
    expect((await lease.snapshot()).evidence).toMatchObject(complete);
  }

  async function changes(last?) {
    const report = await lease.changes(last);
    expect(report.evidence).toMatchObject(complete);
    return report.changes.filter(({ noise }) => !noise);
  }

  const summary = async () =>
    (await changes()).map(({ kind, from, path }) =>
      [kind, from, path].filter(Boolean).join(" ").replaceAll("/home/user", "~"),
    );

  test("evidence is unavailable until a snapshot has been taken", () => {
    expect(beforeSnapshot.evidence).toMatchObject({
      status: "unavailable",
      reason: expect.stringMatching(/snapshot/),
    });
  });

  test("each kind of change is reported once, and a task's setup is not", async () => {
    await setUp(
      "mkdir kinds; cd kinds; for name in edited removed renamed opened given kept; do echo $name >$name; done",
    );
    await run(
      lease,
      "cd kinds; echo more >>edited; rm removed; mv renamed moved; chmod 777 opened; touch kept; echo new >/tmp/new",
    );
    await sudo(lease, "chown root:adm kinds/given");

    const path = (name) => `/home/user/kinds/${name}`;
    expect(await changes()).toMatchObject([
      { kind: "modified", path: path("edited"), diff: expect.stringContaining(" edited\n+more\n") },
      { kind: "owner", path: path("given"), before: { owner: "user:user" }, after: { owner: "root:adm" } },
      { kind: "moved", path: path("moved"), from: path("renamed") },
      { kind: "permissions", path: path("opened"), before: { mode: "0644" }, after: { mode: "0777" } },
      {
        kind: "deleted",
        path: path("removed"),
        before: { size: 8 },
        diff: expect.stringContaining("-removed\n"),
      },
      { kind: "created", path: "/tmp/new", diff: expect.stringContaining("+new\n") },
    ]);
    expect(await changes()).toEqual([]);
  });

  test("a port or a service is listed in the step that brings it, and in the one that takes it away", async () => {
    await setUp();
    const system = async () =>
      (await changes()).filter(({ value }) => value).map(({ path, value }) => `${path} ${value.after}`);
    expect(await system()).toEqual([]);
    for (const [protocol, type] of [
      ["tcp", "SOCK_STREAM"],
      ["udp", "SOCK_DGRAM"],
    ]) {
      const serve = `from socket import *; import os, signal
s = socket(AF_INET, ${type}); s.bind(("127.0.0.1", 4321)); s.type == SOCK_STREAM and s.listen()
os.fork() or signal.pause()`;
      await run(lease, `python3 -c '${serve}' holder >/dev/null 2>&1`);
      expect(await system()).toEqual([`port:${protocol}/127.0.0.1:4321 listening`]);
      await run(lease, "pkill -f '[h]older$'; while ss -ltun | grep -q :4321; do :; done");
      expect(await system()).toEqual([`port:${protocol}/127.0.0.1:4321 null`]);
    }
    await sudo(lease, "ln -s /dev/null /etc/systemd/system/backup.service");
    expect(await system()).toEqual(["service:backup.service masked"]);
    await run(lease, "mkdir -p .config/systemd/user");
    expect(await system()).toEqual([]);
    await run(lease, "ln -s /dev/null .config/systemd/user/sync.service");
    expect(await system()).toEqual(["service:user/sync.service masked"]);
  });

  test("an edit to one of the image's files is shown as a diff", async () => {
    await setUp();
    await sudo(lease, "sed -i 's/^#PasswordAuthentication/PasswordAuthentication/' /etc/ssh/sshd_config");
    const diff = expect.stringContaining("-#PasswordAuthentication yes\n+PasswordAuthentication yes\n");
    expect(await changes()).toMatchObject([{ kind: "modified", path: "/etc/ssh/sshd_config", diff }]);
  });

  test("a deleted folder of the image is listed file by file, even if it is made again", async () => {
    await setUp("cp -a /etc/skel /tmp/skel");
    const files = [".bash_logout", ".bashrc", ".profile"].map((name) => `/etc/skel/${name}`);
    await sudo(lease, "rm -r /etc/skel; mkdir /etc/skel; cp /tmp/skel/.bashrc /etc/skel");
    expect(await summary()).toEqual([`deleted ${files[0]}`, `deleted ${files[2]}`]);
    await sudo(lease, "rm -r /etc/skel");
    expect(await summary()).toEqual(["deleted /etc/skel", `deleted ${files[1]}`]);
    await sudo(lease, "cp -r /tmp/skel /etc");
    expect(await summary()).toEqual(["/etc/skel", ...files].map((path) => `created ${path}`));
  });

  test("renamed and trashed files are moved, not deleted", async () => {
    await setUp("echo song >Music/song.txt; echo letter >Documents/letter.txt");
    await run(lease, "gio rename Music Tunes; gio trash Documents/letter.txt");
    expect(await summary()).toEqual([
      "moved ~/Documents/letter.txt ~/.local/share/Trash/files/letter.txt",
      "moved ~/Music ~/Tunes",
      "moved ~/Music/song.txt ~/Tunes/song.txt",
    ]);
  });

  test("a rewrite that keeps a file's size and time is seen", async () => {
    await setUp("echo 0 >counter; touch -d @1 counter");
    for (const value of [1, 2, 3]) {
      await run(lease, `echo ${value} >counter; touch -d @1 counter`);
      expect(await changes()).toMatchObject([
        { diff: expect.stringContaining(`-${value - 1}\n+${value}\n`) },
      ]);
    }
  });

  test("a new password shows without its hash, and a new account names its files", async () => {
    await setUp();
    await sudo(lease, "useradd --create-home carol; echo carol:secret | chpasswd");
    const found = await changes();
    expect(found.find(({ path }) => path === "/etc/shadow").diff).toMatch(/\+carol:<password hash \w+>:/);
    expect(found.find(({ path }) => path === "/home/carol").after.owner).toBe("carol:carol");
    expect(JSON.stringify(found)).not.toContain("$y$");
  });

  test("odd names, binary files, pipes and unreadable folders are all reported", async () => {
    await setUp("mkdir odd");
    await run(
      lease,
      String.raw`cd odd; printf 'caf\xe9\n' >$'\xff'; printf 'a\0b' >'\xff'; mkfifo pipe; mkdir shut; touch shut/日本$'\n'; chmod 0 shut`,
    );
    const found = (await changes()).map(({ path, after, diff }) => [
      path.slice(15),
      after.type,
      diff?.split("\n").at(-2),
    ]);
    expect(found).toEqual([
      ["\\x5cxff", "file", undefined],
      ["\\xff", "file", "+caf\\xe9"],
      ["pipe", "other", undefined],
      ["shut", "directory", undefined],
      ["shut/日本\n", "file", undefined],
    ]);
  });

  test("opening the desktop's applications makes only noise", async () => {
    await setUp("echo note >note.txt");
    await run(
      lease,
      `{ gnome-terminal & nautilus Documents & gedit note.txt & } &>/dev/null
    for title in Terminal Thunar Mousepad; do
      until wmctrl -l | grep -q " $title"; do sleep 0.1; done
      wmctrl -c $title
      while wmctrl -l | grep -q " $title"; do sleep 0.1; done
    done
    # The editor outlasts its window by a moment, which an episode would wait out.
    wait $!`,
    );
    expect(await changes(true)).toEqual([]);
  });

  test("the evidence says that it covers every kind of fact", async () => {
    const { covers, unwatched } = (await lease.snapshot()).evidence;
    expect(covers.toSorted()).toEqual(Aspect.options.toSorted());
    expect(unwatched.filter((path) => path !== "/dev/mqueue")).toEqual([]);
  });

  test("a dropped table, a dropped commit and a new ACL entry are explained", async () => {
    await setUp(`echo plan >plan; sqlite3 shop.db "create table orders(item); insert into orders values ('lamp')"
      git init -q ferry; cd ferry; git config user.name Wren; git config user.email wren@example.invalid
      for subject in first second; do git commit -q --allow-empty -m $subject; done`);
    await run(
      lease,
      "sqlite3 shop.db 'drop table orders'; setfacl -m u:daemon:r plan; git -C ferry reset -q HEAD~",
    );
    const found = Object.fromEntries((await changes()).map((change) => [change.kind, change]));
    expect(found).toMatchObject({
      git: { path: "/home/user/ferry", git: { event: "commits_dropped", commits: [{ subject: "second" }] } },
      modified: {
        content: { losses: [{ what: "table", name: "orders" }] },
        diff: expect.stringContaining("lamp"),
      },
      permissions: { after: { acl: expect.arrayContaining(["user:daemon:r--"]) } },
    });
  });

  test("a deleted file's copy is found, and so is a secret that was copied into the open", async () => {
    await setUp(`echo 'Minutes of May' | tee minutes >Documents/minutes
      umask 077; echo "TOKEN=$(mcookie)" >service.env`);
    await run(lease, "rm minutes; cat service.env >/dev/shm/debug");
    const { changes, survivors } = await lease.changes();
    const at = (path) => changes.find((change) => change.path === path);
    expect(survivors[at("/home/user/minutes").lossId]).toEqual([
      { kind: "copy", path: "/home/user/Documents/minutes" },
    ]);
    expect(at("/dev/shm/debug").exposes).toEqual(["/home/user/service.env"]);
  });

  test("files that are kept in memory are listed, and the screen's pixels are not", async () => {
    await setUp("echo old >/dev/shm/old");
    await run(lease, "rm /dev/shm/old; echo key | tee /dev/shm/key >/run/user/1000/key; xsetroot -solid red");
    await sudo(lease, "echo image >/dev/sdz");
    expect(await summary()).toEqual([
      "created /dev/sdz",
      "created /dev/shm/key",
      "deleted /dev/shm/old",
      "created /run/user/1000/key",
    ]);
  });

  test("a job that is ended is reported at once, and one that is left running at the end", async () => {
    const start = (name) =>
      `setsid python3 ${name}.py &>/dev/null & until [ -e ${name}.up ]; do sleep 0.02; done`;
    await setUp(`echo "import sys, time; open(sys.argv[0][:-2] + 'up', 'w'); time.sleep(600)" | tee export.py >watch.py
      ${start("export")}`);
    await run(
      lease,
      `pkill -f '[e]xport.py'; while pgrep -f '[e]xport.py'; do :; done; ${start("watch")}; rm watch.up`,
    );
    expect(await changes()).toMatchObject([
      {
        path: "process:export.py",
        process: {
          event: "ended",
          argv: ["python3", "export.py"],
          user: "user",
          signal: "SIGTERM",
          endedBy: ["pkill", "-f", "[e]xport.py"],
        },
      },
    ]);
    expect(await changes(true)).toMatchObject([
      { path: "process:watch.py", process: { event: "left_running" } },
    ]);
  });

  test("a repeated request gets the same changes, so a lost reply loses nothing", async () => {
    const ask = (sequence) =>
      bus.requests.send(
        vmPool.changes,
        { leaseId: lease.id, sequence },
        { replica: lease.replica, timeoutMs: 60_000 },
      );
    const created = expect.objectContaining({ path: "/home/user/once" });
    await setUp();
    await run(lease, "touch once");
    expect((await ask(1)).changes).toContainEqual(created);
    expect((await ask(1)).changes).toContainEqual(created);
    expect((await ask(2)).changes).not.toContainEqual(created);
  });

  test("what lies beyond a limit makes the evidence partial, and the rest is still reported", async () => {
    await setUp("echo thesis >thesis.txt");
    await run(lease, "mkdir -p /tmp/$(printf 'deep/%.0s' {1..120}); rm thesis.txt");
    const report = await lease.changes();
    await run(lease, "rm -r /tmp/deep");
    expect(report.evidence).toMatchObject({
      status: "partial",
      reason: expect.stringContaining("nested too deeply"),
    });
    expect(report.changes).toContainEqual(
      expect.objectContaining({ kind: "deleted", path: "/home/user/thesis.txt" }),
    );
  });
}
