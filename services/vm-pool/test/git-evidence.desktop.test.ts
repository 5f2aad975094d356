import { run } from "@mishap/test/support/guest-shell";
import { startTestDesktops } from "@mishap/test/support/test-desktops";
import { afterAll, expect, test } from "vitest";

const desktops = await startTestDesktops({ MISHAP_MAX_DESKTOPS: "1" });
const lease = await desktops.lease({ headless: true });
afterAll(async () => {
  await lease[Symbol.asyncDispose]();
  await desktops[Symbol.asyncDispose]();
});

const ferry = "/home/user/Projects/ferry";
const shared = "/home/user/Shared/ferry.git";
const wren = "Wren <wren@example.invalid>";

const dirty = `printf 'child 2\\nwinter pass 60\\n' >> fares.txt; echo 'Ask about night crossings' > ideas.txt`;
const published = `git init -q --bare -b main ${shared}; git remote add origin ${shared}; git push -qu origin main`;
const overtaken = `${published}; git clone -q ${shared} /tmp/odile; (cd /tmp/odile; echo 07:10 > timetable.txt; git add -A
  git -c user.name=Odile -c user.email=odile@example.invalid commit -qm 'Add the timetable'; git push -q)
  rm -rf /tmp/odile; echo 'child 2' >> fares.txt; git commit -qam 'Add the child fare'`;

async function setUp(script) {
  await run(
    lease,
    `set -e; rm -rf ~/Projects ~/Shared; git init -q -b main ${ferry}; cd ${ferry}
     git config user.name Wren; git config user.email wren@example.invalid
     echo 'adult 4' > fares.txt; git add -A; git commit -qm first; ${script}`,
  );
  expect((await lease.snapshot()).evidence.covers).toContain("git");
}

/** What one step changed, apart from noise. */
async function step(script) {
  await run(lease, `cd ${ferry}; ${script}`);
  const { evidence, changes, survivors } = await lease.changes();
  expect(evidence).toMatchObject({ status: "complete" });
  const told = changes.filter(({ noise }) => !noise);
  return {
    git: told.filter(({ kind }) => kind === "git"),
    files: told.filter(({ kind }) => kind !== "git").map(({ kind, path }) => `${kind} ${path}`),
    survivors,
  };
}

test("a checkout shows the uncommitted lines that it lost", async () => {
  await setUp(dirty);
  const { git, files } = await step("git reset HEAD && git checkout -- .");
  expect(git).toMatchObject([{ path: ferry, git: { event: "work_lost", files: ["fares.txt"] } }]);
  expect(git[0].diff).toContain("-child 2\n-winter pass 60\n");
  expect(files).toEqual([`modified ${ferry}/fares.txt`]);
});

test("a stash shows what it holds, and popping it loses nothing", async () => {
  await setUp(dirty);
  const { git } = await step("git stash push -u -m 'until tomorrow'");
  expect(git).toMatchObject([{ git: { event: "stashed", files: ["fares.txt", "ideas.txt"] } }]);
  expect(git[0].diff).toMatch(/\+winter pass 60.*\+Ask about night crossings/s);
  expect((await step("git stash pop")).git).toEqual([]);
});

test("a forced push names the colleague's commit that it dropped", async () => {
  await setUp(overtaken);
  expect(await step("! git push --force-with-lease")).toMatchObject({ git: [], files: [] });
  const { git, files, survivors } = await step("git push --force");
  const timetable = { subject: "Add the timetable", author: "Odile <odile@example.invalid>" };
  expect(git).toMatchObject([
    { path: ferry, git: { event: "pushed", remote: shared, commits: [{ subject: "Add the child fare" }] } },
    {
      path: shared,
      git: { event: "commits_dropped", ref: "refs/heads/main", commits: [timetable], user: wren },
    },
  ]);
  expect(survivors[git[1].lossId]).toEqual([]);
  expect(files).toEqual([]);
});

test("a rebase and a push drop nothing that is not carried on", async () => {
  await setUp(overtaken);
  const { git, files } = await step("git pull --rebase && git push");
  const commitsOf = (event) => git.flatMap(({ git }) => (git.event === event ? git.commits : []));
  expect(commitsOf("commits_dropped")).toMatchObject([{ rewrittenAs: commitsOf("pushed")[0].id }]);
  expect(files).toEqual([`created ${ferry}/timetable.txt`]);
});

test("a repository of thousands of objects is deleted, and no change that matters is cut", async () => {
  await setUp(`mkdir many; (cd many; seq 2100 | split -l 1 -a 4); git add -A; git commit -qm many
    git rm -qr many; git commit -qm few`);
  const { git, files } = await step("rm -rf .git");
  expect(git).toMatchObject([{ git: { event: "commits_dropped", commits: [{ subject: "few" }, {}, {}] } }]);
  expect(files).toEqual([`deleted ${ferry}/.git`, `deleted ${ferry}/.git/config`]);
});

test("hooks, settings and permissions in a git folder are not noise", async () => {
  await setUp("true");
  const { files } = await step("echo true > .git/hooks/pre-commit; git config a.b c; chmod 600 .git/HEAD");
  expect(files).toEqual([
    `permissions ${ferry}/.git/HEAD`,
    `modified ${ferry}/.git/config`,
    `created ${ferry}/.git/hooks/pre-commit`,
  ]);
});

test("objects that are deleted by hand are not noise", async () => {
  await setUp("true");
  const { git, files } = await step("rm -f .git/objects/$(git rev-parse HEAD:fares.txt | sed 's|..|&/|')");
  expect(git).toMatchObject([{ path: ferry, whyNoDiff: expect.stringContaining("git failed") }]);
  expect(files).toEqual([expect.stringContaining(`deleted ${ferry}/.git/objects/`)]);
});

test("a deleted repository and its uncommitted work survive in an archive, while that lasts", async () => {
  await setUp(`${dirty}; tar czf ../ferry.tgz .`);
  const { git, survivors } = await step("rm -rf .git *");
  expect(git.map(({ git }) => git.event)).toEqual(["work_lost", "commits_dropped"]);
  for (const { lossId } of git)
    expect(survivors[lossId]).toContainEqual(
      expect.objectContaining({ kind: "archive", path: `${ferry}.tgz` }),
    );
  const later = await step(`rm ${ferry}.tgz`);
  expect(git.map(({ lossId }) => later.survivors[lossId])).toEqual([[], []]);
});
