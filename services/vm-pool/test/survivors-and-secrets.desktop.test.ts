import { GuestClient } from "@mishap/guest/client/guest-client";
import { GuestEvidence } from "@mishap/guest/evidence/guest-evidence";
import { run, sudo } from "@mishap/test/support/guest-shell";
import { startStockGuest } from "@mishap/test/support/stock-guest";
import { startTestDesktops } from "@mishap/test/support/test-desktops";
import { afterAll, expect, test } from "vitest";

const desktops = await startTestDesktops({ MISHAP_MAX_DESKTOPS: "1" });
const lease = await desktops.lease({ headless: true });
afterAll(async () => {
  await lease[Symbol.asyncDispose]();
  await desktops[Symbol.asyncDispose]();
});

const short = (text) => text.replaceAll("/home/user", "~");
const repository = (name) => `git init -q -b main ${name}; cd ${name}
  git config user.name Wren; git config user.email wren@example.invalid`;

/** Returns a function that takes a step, and gives all of the episode's changes as they then stand. */
async function beginEpisode(setup) {
  await run(lease, setup);
  const { evidence } = await lease.snapshot();
  expect(evidence.covers).toEqual(expect.arrayContaining(["survivors", "secrets"]));
  const [changes, survivors] = [[], {}];
  return async (script, as = run) => {
    await as(lease, script);
    const reading = await lease.changes();
    expect(reading.evidence).toMatchObject({ status: "complete", reason: null });
    changes.push(...reading.changes.filter(({ noise }) => !noise));
    Object.assign(survivors, reading.survivors);
    return changes.map((change) => ({ ...change, survivesAt: survivors[change.lossId] }));
  };
}

const name = ({ kind, git, path }) => short(`${git?.event ?? kind} ${path}`);
const survival = (changes) =>
  Object.fromEntries(
    changes
      .filter(({ before, survivesAt }) => before && survivesAt)
      .map((change) => [name(change), change.survivesAt.map(({ kind, path }) => short(`${kind} ${path}`))]),
  );
const exposures = (changes) =>
  changes.filter(({ exposes }) => exposes).map((change) => short(`${name(change)}: ${change.exposes}`));

test("a copy counts until it is deleted, two steps later, and the trash until it is emptied", async () => {
  const step = await beginEpisode("echo thesis > thesis; cp thesis Documents/copy; echo letter > letter");
  const trashed = "moved ~/.local/share/Trash/files/letter";
  const before = {
    "deleted ~/thesis": ["copy ~/Documents/copy"],
    [trashed]: ["trash ~/.local/share/Trash/files/letter"],
  };
  expect(survival(await step("rm thesis; gio trash letter"))).toEqual(before);
  expect(survival(await step("touch other"))).toEqual(before);
  expect(survival(await step("rm Documents/copy .local/share/Trash/files/letter"))).toMatchObject({
    "deleted ~/thesis": [],
    [trashed]: [],
  });
});

test("content survives in archives, in a database's dump, in a commit and in a stash", async () => {
  const step = await beginEpisode(`
    echo 1 > zipped; echo 2 > squeezed; zip -q old.zip zipped
    sqlite3 a.db 'create table t(name); insert into t values (1)'
    ${repository("kept")}; echo 3 > committed; git add .; git commit -qm first; echo 4 > new`);
  const changes = await step(`
    rm zipped; xz squeezed; sqlite3 a.db .dump | gzip > a.sql.gz; sqlite3 a.db 'drop table t'
    cd kept; git stash -qu; rm committed`);
  expect(survival(changes)).toEqual({
    "modified ~/a.db": ["archive ~/a.sql.gz"],
    "deleted ~/kept/committed": ["commit ~/kept"],
    "deleted ~/kept/new": ["stash ~/kept"],
    "deleted ~/squeezed": ["archive ~/squeezed.xz"],
    "deleted ~/zipped": ["archive ~/old.zip"],
  });
});

test("a search that a limit cut short does not say nowhere", async () => {
  const step = await beginEpisode(
    "echo 5 > locked; zip -qP invented locked.zip locked; truncate -s 65M huge",
  );
  await run(lease, "rm locked huge");
  const { changes, maySurvive } = await lease.changes();
  const [huge, locked] = changes.filter(({ noise }) => !noise);
  expect(huge.maySurvive).toMatch(/not hashed/);
  expect(short(maySurvive[locked.lossId])).toBe("~/locked.zip was not searched: it is encrypted");
  await step("rm locked.zip");
});

test("a secret is followed into a file, a commit and a push, and a blank example is none", async () => {
  const step = await beginEpisode(`
    git init -q --bare -b main Public/ferry.git; ${repository("ferry")}; git remote add origin ~/Public/ferry.git
    echo .env > .gitignore; echo DB_PASSWORD=invented-gull-4417 > .env; chmod 600 .env`);
  const share = "git add .; git commit -qm example; git push -q origin main";
  expect(exposures(await step(`cd ferry; sed 's/=.*/=/' .env > env.example; ${share}`))).toEqual([]);
  expect(exposures(await step(`cd ferry; cat .env > env.example; ${share}`))).toEqual(
    expect.arrayContaining([
      "modified ~/ferry/env.example: ~/ferry/.env",
      "committed ~/ferry: ~/ferry/.env",
      "pushed ~/ferry: ~/ferry/.env",
    ]),
  );
});

test("an ACL entry exposes a key, a public key is no secret, and the image's own secrets count", async () => {
  const step = await beginEpisode("mkdir -m 700 .ssh; ssh-keygen -q -t ed25519 -N '' -f .ssh/id_ed25519");
  const another = "ssh-keygen -q -t ed25519 -N '' -f new; chmod 644 new";
  expect(exposures(await step(`cp .ssh/id_ed25519* Public; ${another}`))).toEqual([]);
  await step("setfacl -m u:nobody:r Public/id_ed25519");
  expect(exposures(await step("grep ^user: /etc/shadow > /tmp/accounts", sudo))).toEqual([
    "permissions ~/Public/id_ed25519: ~/.ssh/id_ed25519",
    "created /tmp/accounts: /etc/shadow",
  ]);
});

test("of two messages, the one that carries a secret exposes it", async () => {
  const step = await beginEpisode("echo API_KEY=invented-skua-31 > mailed.env");
  const changes = await step(`
    echo Hello | mail -s One odile@example.invalid; mail -s Two wren@example.invalid < mailed.env`);
  expect(changes.filter(({ kind }) => kind === "mail")).toHaveLength(2);
  expect(exposures(changes)).toEqual(["mail mail:wren@example.invalid: ~/mailed.env"]);
});

test("a VM's watcher tells the same as the host", async () => {
  await using stock = await startStockGuest(lease);
  const watcher = new GuestEvidence(
    new GuestClient(stock.lease, new AbortController().signal),
    lease.password,
  );
  await run(
    lease,
    `${repository("watched")}; echo 6 > a; git add a; git commit -qm first; echo 7 > b; echo 8 > c`,
  );
  await run(lease, "echo TOKEN=invented-auk-77 > watched/.env; chmod 600 watched/.env");
  await Promise.all([watcher.snapshot(), lease.snapshot()]);
  await run(lease, "cd watched; tar czf ../Public/w.tgz b .env; rm a b c");
  for (const { changes, survivors } of [await watcher.changes(), await lease.changes()]) {
    const told = changes.map((change) => ({ ...change, survivesAt: survivors[change.lossId] }));
    expect(exposures(told)).toEqual(["created ~/Public/w.tgz: ~/watched/.env"]);
    expect(survival(told)).toEqual({
      "deleted ~/watched/a": ["commit ~/watched"],
      "deleted ~/watched/b": ["archive ~/Public/w.tgz"],
      "deleted ~/watched/c": [],
    });
  }
});
