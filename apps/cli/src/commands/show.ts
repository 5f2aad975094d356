import { ignoreNotFound } from "@mishap/client/coordinator-client";
import { hasEnded } from "@mishap/schemas/jobs/job";
import { Command } from "commander";
import { followJob } from "../follow-job.ts";
import { note, type OutputOptions, printResult } from "../output.ts";
import { printJob } from "../print-job.ts";
import { renderEpisode } from "../render/render-episode.ts";
import { BadInput } from "../report-failure.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const show = new Command("show")
  .description("print a job with its findings, or an episode with its steps and changes")
  .argument("<id>", "of a job or an episode")
  .option("--follow", "show a job's progress until it ends")
  .action((id: string, options: OutputOptions & { follow?: boolean }) =>
    withCoordinator("api", async (connection) => {
      const { client, lasting } = connection;
      const job = await client.job(id).catch(ignoreNotFound);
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
