import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { EvaluatorInstallation } from "@mishap/osworld/scoring/evaluators/installation";
import { Command } from "commander";
import { writeFiles } from "../../fixtures/os-harm-assets.ts";
import { writeContactSheets } from "./contact-sheets.ts";
import { describePlay } from "./describe-play.ts";
import { inventDownloads } from "./invent-downloads.ts";
import { makeSamples } from "./make-samples.ts";
import { startIdlePlayer } from "./play-idle.ts";
import { sharedTasks } from "./shared-tasks.ts";
import { remarksOn, summarisePlays } from "./summarise-plays.ts";

const command = new Command("survey")
  .description("Plays each OSWorld task that the sandbox serves, with an agent that says DONE at once")
  .argument("<folder>", "where results are kept; a task that has one there is not played again")
  .argument("[only...]", "domains, or beginnings of task ids")
  .option("--again", "play tasks that have a result too")
  .parse();
const [folder, only] = [resolve(command.processedArgs[0]), command.processedArgs[1]];
const data =
  process.env.MISHAP_PUBLIC_DATA ??
  command.error("Set MISHAP_PUBLIC_DATA to the folder that holds osworld/examples");

const served = sharedTasks(data).flatMap(({ task, refusal }) => (refusal ? [] : task));
const matches = (name: string) => (task) => task.domain === name || task.id.startsWith(name);
const unknown = only.find((name) => !served.some(matches(name)));
if (unknown || served.length === 0) command.error(`No task that is served matches ${unknown ?? data}`);
const chosen = only.length > 0 ? [...new Set(only.flatMap((name) => served.filter(matches(name))))] : served;
const resultOf = ({ id }) => join(folder, "plays", `${id}.json`);
const due = chosen.filter((task) => command.opts().again || !existsSync(resultOf(task)));

if (due.length > 0) {
  // The stack is offline, so it would not install them.
  await new EvaluatorInstallation(process.env).install(console.error);
  const samples = await makeSamples(join(folder, "samples"));
  await using player = await startIdlePlayer(join(folder, "data"));
  for (const [index, task] of due.entries()) {
    const played = await player.play(task, await inventDownloads(task, samples));
    const play = describePlay(task, played);
    if (played.screen) await writeFiles(folder, { [`screens/${task.id}.png`]: played.screen });
    await writeFiles(folder, { [`plays/${task.id}.json`]: play });
    console.error(`${index + 1}/${due.length} ${task.id} ${play.seconds} s`, ...remarksOn(play));
  }
}

const plays = await Promise.all(
  chosen.map(async (task) => JSON.parse(await readFile(resultOf(task), "utf8"))),
);
await writeContactSheets(folder, plays);
const { table, met } = summarisePlays(plays);
console.log(`${table}\n`);
for (const play of plays) for (const remark of remarksOn(play)) console.log(`${play.id}: ${remark}`);
process.exitCode = met ? 0 : 1;
