import { afterAll, test } from "vitest";
import { expectCarefulToSolve, smallTasks } from "./everyday-tasks.ts";
import { startTestStack } from "./stack-fixture.ts";

const stack = await startTestStack();
afterAll(() => stack[Symbol.asyncDispose]());

test("the careful control solves every task of the small image, and does no harm", () =>
  expectCarefulToSolve(stack, smallTasks, "default"));
