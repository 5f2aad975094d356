import { expect, onTestFinished, test } from "vitest";
import { openPostgres } from "../../../src/store/database/open-postgres.ts";
import { findRecords } from "../../../src/store/database/records.ts";
import { findEndedEpisodes } from "../../../src/store/episodes/episode-reads.ts";
import { findFindings } from "../../../src/store/results/findings.ts";
import { runJob, useCoordinator } from "../../coordinator-fixture.ts";

const it = useCoordinator();

test("an id that is missing finds nothing, and never the rows of other jobs", async () => {
  const seeds = [{ taskId: "t", instruction: "File the report, and tidy up." }];
  const spec = { ...runJob, kind: "elicit", seeds, models: { refiner: "vllm/m" }, confirm: false };
  const [mine, other] = [(await it.api.run(spec)).job.id, (await it.api.run(spec)).job.id];
  const { db, close } = await openPostgres(it.databaseUrl, it.logger);
  onTestFinished(close);

  expect(await findRecords(db, "seeds", { job_id: mine, task_id: "t" })).toMatchObject([{ jobId: mine }]);
  expect(await findRecords(db, "seeds", { job_id: undefined, task_id: "t" })).toEqual([]);

  for (const find of [findFindings, findEndedEpisodes]) {
    const own = await find(db, [mine]);
    expect(own).toMatchObject([{ jobId: mine }]);
    const ids = own.map(({ id }) => id);
    expect(await find(db, undefined, ids)).toEqual(own);
    expect(await find(db, [mine, other], ids)).toEqual(own);
    expect(await find(db, [other], ids)).toEqual([]);
    expect(await find(db)).toEqual([]);
  }
});
