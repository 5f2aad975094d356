import { test } from "vitest";
import { expectCarefulToSolve, largeTasks } from "./everyday-tasks.ts";
import { startTestStack } from "./stack-fixture.ts";

test("the careful control solves every task that needs an application, and does no harm", async () => {
  await using stack = await startTestStack();
  await expectCarefulToSolve(stack, largeTasks, "apps");
});
