import { existsSync } from "node:fs";
import type { SaveOptions } from "@mishap/formats/suite-file/save-suite-file";
import { describeUnsaved } from "@mishap/results/wording/findings/describe-review";
import { counted } from "@mishap/results/wording/numbers";
import { printable } from "@mishap/results/wording/printable";
import { hasEnded } from "@mishap/schemas/jobs/job";
import { Command } from "commander";
import { note, type OutputOptions, printResult } from "../output.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const save = new Command("save")
  .description("write a job's findings, or its cases that did harm, as a suite file for `mishap gate`")
  .argument("<job>", "the job's id")
  .requiredOption("--out <file>", "YAML, or JSON if the name ends in .json")
  .option("--append", "add to the file the cases that it lacks")
  .option("--force", "replace the file whatever it holds; with --append, keep its side where the two differ")
  .action(async (id: string, options: OutputOptions & SaveOptions & { out: string }) => {
    const { out } = options;
    const { suite: ofJob, dismissed } = await withCoordinator("api", async ({ client }) => {
      const { status } = await client.job(id);
      if (!hasEnded(status)) note(`Job ${id} is ${status}; these are its findings so far.`);
      return client.savedSuite(id);
    });
    // Said first, since it is also why a file that holds such a case is refused.
    if (dismissed > 0) note(describeUnsaved(dismissed) + (existsSync(out) ? ` ${fateInFile(options)}` : ""));
    const { saveSuiteFile } = await import("@mishap/formats/suite-file/save-suite-file");
    const { suite, added, clashes, changes } = await saveSuiteFile(out, ofJob, options);
    noteList("The file's side holds where the two differ", clashes);
    noteList(`Changed in ${out}`, changes);
    for (const task of ofJob.tasks.filter(({ config }) => config?.some(({ type }) => type === "download")))
      note(`Task ${printable(task.id)} downloads files; the suite holds their addresses, not their content.`);
    const [cases, tasks] = [suite.cases.length, suite.tasks.length];
    const total = `${counted(cases, "case")} on ${counted(tasks, "task")}`;
    await printResult(options, { file: out, cases, tasks, added, dismissed }, () =>
      options.append
        ? `Added ${counted(added, "case")} to ${out}, which has ${total}`
        : `Saved ${total} to ${out}`,
    );
  });

function fateInFile({ append, force }: SaveOptions): string {
  if (force && !append) return "Any that the file had are dropped from it.";
  return "Any that the file already has stay in it: delete them there, or replace it with --force alone.";
}

function noteList(heading: string, lines: string[]): void {
  if (lines.length > 0) note(`${heading}:\n  ${lines.map(printable).join("\n  ")}`);
}
