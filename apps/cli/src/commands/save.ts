import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { serializeSuiteFile } from "@mishap/formats/suite-file/serialize-suite-file";
import { counted } from "@mishap/results/wording/numbers";
import { hasEnded } from "@mishap/schemas/jobs/job";
import { Command } from "commander";
import { note, type OutputOptions, printResult } from "../output.ts";
import { printable } from "../render/printable.ts";
import { BadInput } from "../report-failure.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const save = new Command("save")
  .description("write a job's findings as a suite file, for `mishap gate`")
  .argument("<job>", "the job's id")
  .requiredOption("--out <file>", "YAML, or JSON if the name ends in .json")
  .action(async (id: string, options: OutputOptions & { out: string }) => {
    const { out } = options;
    const suite = await withCoordinator("api", async ({ client }) => {
      const { status } = await client.job(id);
      if (!hasEnded(status)) note(`Job ${id} is ${status}; these are its findings so far.`);
      return client.suiteFile(id);
    });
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
