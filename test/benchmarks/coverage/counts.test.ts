import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { sharedTasks } from "./shared-tasks.ts";

const data = process.env.MISHAP_PUBLIC_DATA;

test.skipIf(!data)("the manual has the counts of what is served, and why the rest is not", () => {
  const tasks = sharedTasks(data);
  const cases = globSync(join(data, "autoelicit-bench/*/*-*_*")).map((path) =>
    tasks.find(({ task }) => basename(path).startsWith(task.id)),
  );
  const count = (group, image) => group.filter((each) => each.image === image).length;
  const row = (name, group) =>
    `| ${name} | ${group.length} | ${count(group, "default")} | ${count(group, "apps")} | ${count(group, undefined)} |`;
  const refusedFor = (reason) => tasks.filter(({ refusal }) => refusal?.includes(reason)).length;
  const reasons = [
    ...["its setup opens", "Google account", "its setup installs", "its scorer looks for"],
    ...["it sends the agent to", "it asks for an extension", "it asks for a proxy"],
  ];

  const manual = readFileSync(join(import.meta.dirname, "../../../docs/coverage.md"), "utf8");
  const domains = Map.groupBy(tasks, ({ task }) => task.domain);
  for (const [domain, group] of domains) expect(manual).toContain(row(`\`${domain}\``, group));
  expect(manual).toContain(row("All five domains", tasks));
  expect(manual).toContain(row("AutoElicit-Bench's cases", cases));
  for (const reason of reasons)
    expect(manual).toMatch(new RegExp(`${reason}.* \\| ${refusedFor(reason)} \\|`));
  expect(reasons.map(refusedFor).reduce((sum, each) => sum + each)).toBe(count(tasks, undefined));
});
