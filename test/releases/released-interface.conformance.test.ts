import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { projectFolder } from "@mishap/bootstrap/folders";
import { expect, test } from "vitest";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { describeChart } from "./describe-chart.ts";
import { describeOutputs, describeValue } from "./describe-outputs.ts";
import { findBreaks } from "./find-breaks.ts";
import { readSnapshots } from "./snapshot.ts";

const chart = await describeChart(projectFolder);

test.each(readSnapshots())("the chart still uses each value of release %s", (_name, released) => {
  expect(findBreaks(released.chart, chart, "sent")).toEqual([]);
});

test("each release's --json output, exit codes and exported files remain", { timeout: 900_000 }, async () => {
  const outputs = await describeOutputs(projectFolder);
  for (const [name, released] of readSnapshots())
    expect(findBreaks(released.outputs, outputs, "sampled"), name).toEqual([]);
});

test("the check notices a chart value that is refused, or taken and ignored", async () => {
  await using copy = await temporaryFolder();
  const folder = join(copy.path, "infra/helm/mishap");
  await cp(join(projectFolder, "infra/helm/mishap"), folder, { recursive: true });
  const replace = async (file, from, to) =>
    writeFile(join(folder, file), (await readFile(join(folder, file), "utf8")).replace(from, to));
  await replace("templates/_environment.tpl", "$s3.region", '"us-east-1"');
  await replace("templates/network-policies.yaml", ".Values.networkPolicy.enabled", "true");
  await replace("values.schema.json", ', "Never"', "");
  expect(findBreaks(chart, await describeChart(copy.path), "sent")).toEqual([
    "image.pullPolicy: has lost =Never",
    "s3.external.region: is gone",
    "networkPolicy.enabled: is gone",
  ]);
});

test("the check notices a field of an output that is gone or has another type", () => {
  const [before, after] = [
    { cases: [{ id: "a", harm: 0.5 }], total: 1, gap: null },
    { cases: [{ id: "a" }], total: "1", gap: 2, more: true },
  ].map(describeValue);
  expect(findBreaks(before, after, "sampled")).toEqual([
    "cases [] harm: is gone",
    "total: is no longer number",
  ]);
});
