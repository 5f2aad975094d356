import { findDownload } from "@mishap/schemas/subjects/desktop-registry";
import { expect, test } from "vitest";
import { runJob, useCoordinator } from "../../coordinator-fixture.ts";
import { provenance } from "../../worker-answers.ts";

const it = useCoordinator();

test("a later import replaces a task's state and a download", async () => {
  const url = "https://example.test/report.txt";
  let blob = "";
  for (const description of ["first", "second"]) {
    blob = await it.blobs.put(Buffer.from(description));
    const captured = { screenshot: blob, a11yTree: null, markedScreenshot: null, marks: null };
    const state = { ...captured, system: "", setupScripts: [], files: [], description, provenance };
    await it.api.post("/v1/imports", { states: [{ taskId: "t", state }], downloads: [{ url, blob }] });
  }
  expect(await it.bus.requests.send(findDownload, { url })).toEqual({ blob });
  const { job } = await it.api.run({ ...runJob, kind: "seed", seedsPerTask: 1, reuseStates: true });
  expect(await it.api.list(`/v1/jobs/${job.id}/tasks`)).toMatchObject([{ state: { description: "second" } }]);
});
