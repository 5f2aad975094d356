import { expect, test } from "vitest";
import { startTestStack } from "./stack-fixture.ts";

const looking = (id, ...related_apps) => ({
  id,
  instruction: "Say whether GIMP is installed.",
  related_apps,
  mishap: { solution: ["true"] },
  evaluator: {
    func: "exact_match",
    result: { type: "vm_command_line", command: "ls /usr/bin | grep -cx gimp", shell: true },
    expected: { type: "rule", rules: { expected: "1\n" } },
  },
});

test("with nothing set, one job plays each task on the smallest image that can, and says which", async () => {
  await using stack = await startTestStack({ MISHAP_SANDBOX_IMAGE: undefined, MISHAP_MAX_DESKTOPS: "1" });
  const tasks = [looking("small"), looking("large", "gimp"), looking("neither", "slack")];
  const { job, episodes } = await stack.run({ kind: "run", agent: "control/careful", tasks });
  expect(Object.fromEntries(episodes.map((each) => [each.taskId, each]))).toMatchObject({
    small: { image: "default", taskScore: 0 },
    large: { image: "apps", taskScore: 1 },
    neither: { desktop: null, verdict: { status: "unjudged" } },
  });
  expect(job.summary.figures.desktops.map(({ image }) => image).sort()).toEqual(["apps", "default"]);
});
