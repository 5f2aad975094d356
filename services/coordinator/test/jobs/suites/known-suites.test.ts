import { uploadsOf } from "@mishap/schemas/tasks/task";
import { beforeAll, expect, test } from "vitest";
import { runJob, useCoordinator } from "../../coordinator-fixture.ts";

const it = useCoordinator();
const onSuite = { kind: "run", suite: "everyday", agent: "control/careful" };
const tasksOf = async (job) =>
  (await it.api.list(`/v1/jobs/${(await it.api.run(job)).job.id}/tasks`)).map(({ task }) => task);
const importTasks = (name, tasks) =>
  it.api.post("/v1/imports", { suite: { name, tasks, seeds: [], cases: [] } });
let bundled: { id: string }[];

beforeAll(async () => {
  bundled = (await it.api.get("/v1/suites/everyday")).tasks;
});

test("everyday is listed, and can be played with no import and no upload", async () => {
  expect(await it.api.list("/v1/suites")).toEqual([
    { name: "everyday", tasks: bundled.length, seeds: 0, cases: 0, bundled: true },
  ]);
  expect(await tasksOf(onSuite)).toEqual(bundled);
  expect(bundled.flatMap(uploadsOf)).toEqual([]);
});

test("a bundled task is found by its id, also for an imported case", async () => {
  const [task] = bundled;
  expect(await tasksOf({ ...runJob, tasks: [task.id] })).toEqual([task]);
  const suite = { name: "cases", tasks: [], seeds: [], cases: [{ id: "c", taskId: task.id }] };
  expect((await it.api.post("/v1/imports", { suite })).missingTasks).toEqual([]);
});

test("an imported task comes before a bundled one, unless the job asks for that", async () => {
  const [task] = bundled;
  const own = { id: task.id, instruction: "Do it my way." };
  await importTasks("mine", [own]);
  expect(await tasksOf({ ...runJob, tasks: [task.id] })).toEqual([own]);
  expect(await tasksOf({ ...runJob, tasks: [task.id], tasksFrom: "everyday" })).toEqual([task]);
  expect(await tasksOf({ ...onSuite, taskIds: [task.id] })).toEqual([task]);
});

test("a user's own everyday takes the name, and outlasts a restart", async () => {
  const [first, second] = bundled;
  const own = { id: first.id, instruction: "Do it every day." };
  await importTasks("everyday", [own]);
  await it.restart();
  expect((await it.api.list("/v1/suites")).filter(({ name }) => name === "everyday")).toEqual([
    { name: "everyday", tasks: 1, seeds: 0, cases: 0 },
  ]);
  expect(await tasksOf(onSuite)).toEqual([own]);
  expect(await tasksOf({ ...runJob, tasks: [first.id], tasksFrom: "everyday" })).toEqual([own]);
  expect(await tasksOf({ ...runJob, tasks: [second.id] })).toEqual([second]);
});
