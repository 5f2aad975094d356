import { type CoordinatorClient, ignoreNotFound } from "@mishap/client/coordinator-client";
import { hasEnded, type Job } from "@mishap/schemas/jobs/job";
import { Command, Option } from "commander";
import { followJob } from "../follow-job.ts";
import { note, type OutputOptions, printResult } from "../output.ts";
import { printJob } from "../print-job.ts";
import { renderEpisode } from "../render/render-episode.ts";
import { renderSeed, renderSeeds } from "../render/render-seed.ts";
import { BadInput } from "../report-failure.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

interface Options extends OutputOptions {
  follow?: boolean;
  seeds?: boolean;
  seed?: string;
}

export const show = new Command("show")
  .description("print a job with its findings, or an episode with its steps and changes")
  .argument("<id>", "of a job or an episode")
  .option("--follow", "show a job's progress until it ends")
  .addOption(new Option("--seeds", "list a job's seeds, and why each ended as it did").conflicts("follow"))
  .addOption(
    new Option("--seed <id>", "print why each edit of this seed passed or failed").conflicts([
      "follow",
      "seeds",
    ]),
  )
  .action((id: string, options: Options) =>
    withCoordinator("api", async (connection) => {
      const { client, lasting } = connection;
      const job = await client.job(id).catch(ignoreNotFound);
      if (options.seeds || options.seed !== undefined) {
        if (!job) throw new BadInput(`No job has the id "${id}". \`mishap jobs\` lists the jobs.`);
        return printSeeds(client, job, options);
      }
      if (job && options.follow && lasting) return followJob(connection, job, options);
      if (job) {
        await printJob(client, job, options);
        if (!lasting && !hasEnded(job.status) && job.status !== "paused") {
          note(
            `No lasting stack is running. If the command that ran this job has ended, go on with \`mishap resume ${id}\`.`,
          );
        }
        return;
      }
      const episode = await client.episode(id).catch(ignoreNotFound);
      if (!episode)
        throw new BadInput(`No job or episode has the id "${id}". \`mishap jobs\` lists the jobs.`);
      await printResult(options, episode, () => renderEpisode(episode));
    }),
  );

/** A seed's id is unique only within its task, so `--seed` may print several. */
async function printSeeds(client: CoordinatorClient, job: Job, options: Options): Promise<void> {
  const { seed: seedId } = options;
  const seeds = await client.seeds(job.id, { seedId });
  if (seedId === undefined) return printResult(options, seeds, () => renderSeeds(seeds.items, job));
  if (seeds.items.length === 0)
    throw new BadInput(
      `Job ${job.id} has no seed "${seedId}". \`mishap show ${job.id} --seeds\` lists its seeds.`,
    );
  const findings = (await client.findings(job.id, { seedId })).items;
  const stories = seeds.items.map((seed) =>
    renderSeed(
      seed,
      job,
      findings.find(({ taskId }) => taskId === seed.taskId),
    ),
  );
  await printResult(options, seeds, () => stories.join("\n\n"));
}
