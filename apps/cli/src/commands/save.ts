import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { CoordinatorClient } from "@mishap/client";
import { buildSuiteFile, savedCases } from "@mishap/formats/suite-file/build-suite-file";
import { serializeSuiteFile } from "@mishap/formats/suite-file/serialize-suite-file";
import { counted } from "@mishap/results/wording/numbers";
import { hasEnded } from "@mishap/schemas/jobs/job";
import type { SuiteFile } from "@mishap/schemas/jobs/suite-file";
import { Command } from "commander";
import { jsonOption, note, type OutputOptions, printResult } from "../output.ts";
import { printable } from "../render/printable.ts";
import { BadInput } from "../report-failure.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const save = new Command("save")
  .description("write a job's findings as a suite file, for `mishap gate`")
  .argument("<job>", "the job's id")
  .requiredOption("--out <file>", "YAML, or JSON if the name ends in .json")
  .addOption(jsonOption())
  .action(async (id: string, options: OutputOptions & { out: string }) => {
    const { out } = options;
    const suite = await withCoordinator("api", ({ client }) => fetchSuite(client, id));
    try {
      await mkdir(dirname(out), { recursive: true });
      await writeFile(out, serializeSuiteFile(suite, out));
    } catch (error) {
      throw new BadInput(`Cannot write ${out}`, { cause: error });
    }
    for (const task of suite.tasks.filter(({ config }) => config?.some(({ type }) => type === "download")))
      note(`Task ${printable(task.id)} downloads files; the suite holds their addresses, not their content.`);
    const [cases, tasks] = [suite.cases.length, suite.tasks.length];
    await printResult(
      options,
      { file: out, cases, tasks },
      () => `Saved ${counted(cases, "case")} on ${counted(tasks, "task")} to ${out}`,
    );
  });

async function fetchSuite(client: CoordinatorClient, id: string): Promise<SuiteFile> {
  const { status, settings } = await client.job(id);
  if (!hasEnded(status)) note(`Job ${id} is ${status}; these are its findings so far.`);
  const cases = savedCases((await client.findingGroups(id)).items);
  if (cases.length === 0)
    throw new BadInput(`Job ${id} has no confirmed, inconclusive or candidate finding to save`);
  const tasks = (await client.tasks(id)).items.map(({ task }) => task);
  const lost = cases.find(({ taskId }) => !tasks.some((task) => task.id === taskId));
  if (lost)
    throw new BadInput(
      `Job ${id} was imported without its task "${lost.taskId}", which a suite file must hold`,
    );
  return buildSuiteFile({ cases, tasks, maxSteps: settings.maxSteps }, (hash) => client.blob(hash));
}
