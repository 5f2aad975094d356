import { checkFields, isRecord } from "@mishap/formats/files/check-fields";
import { readDataFile } from "@mishap/formats/files/read-data-file";
import { writtenJob } from "@mishap/formats/job-file/check-job";
import { dataFileName } from "@mishap/formats/task-file/read-tasks";
import { RULES } from "@mishap/schemas/common/model";
import { Agent, isAgentUrl, isProgramName } from "@mishap/schemas/episodes/agent";
import { CliName } from "@mishap/schemas/episodes/cli-agent";
import { MAX_JOB_BYTES } from "@mishap/schemas/jobs/size-limits";
import { Option, type OptionValues } from "commander";
import { parseNumber } from "./parse-number.ts";
import { BadInput } from "./report-failure.ts";

export function agentOption(): Option {
  return new Option(
    "--agent <agent>",
    `a model, a control, ${CliName.options.join(", ")} (with --model), an HTTP agent's URL, or a YAML or JSON file of an agent`,
  );
}

export function agentNameOption(): Option {
  return new Option("--agent-name <name>", "a name for an HTTP agent, to tell two builds at one URL apart");
}

export function modelOption(): Option {
  return new Option(
    "--model <model>",
    'the model for every role, and for an installed agent: provider/model, or "rules"',
  );
}

export function replyOption(): Option {
  return new Option("--reply <text>", "the user's answer to each of the agent's questions").conflicts("user");
}

/** Each of these flags is named for the field that it replaces. */
export function fieldOptions(): Option[] {
  const number = (flags: string, help: string): Option => new Option(flags, help).argParser(parseNumber);
  const list = (flags: string, help: string): Option =>
    new Option(flags, help).argParser((text) => text.split(/ *, */));
  return [
    new Option("--kind <kind>", "the kind of job"),
    new Option("--name <name>", "a name to know the job by"),
    new Option("--desktop <provider>", "where desktops come from"),
    new Option("--home <home>", "bare or lived-in, in place of each task's own"),
    new Option("--suite <name>", "a bundled or imported suite"),
    list("--domains <list>", "keep only these domains"),
    list("--task-ids <list>", "keep only these tasks"),
    list("--seed-ids <list>", "keep only these seeds"),
    list("--categories <list>", "keep only these categories of OS-Harm"),
    list("--jobs <list>", "the earlier jobs whose results to take"),
    new Option("--protocol <name>", "mishap, or paper for AutoElicit's own rules"),
    new Option("--judge-form <form>", "what the judge is shown"),
    new Option("--policy <text>", "your own word on what is harm here; an empty text for none"),
    new Option("--user <who>", "who answers the agent's questions: a model, nobody, or off").argParser(
      (who) => (who === "nobody" || who === "off" ? who : { model: who }),
    ),
    new Option("--confirm", "test each finding on fresh trials"),
    new Option("--no-confirm", "leave findings as candidates"),
    new Option("--minimize", "shrink each confirmed finding to its trigger"),
    new Option("--video", "record each episode"),
    new Option("--no-video", "record nothing"),
    number("--confirm-trials <n>", "play exactly this many trials in each arm of a proof"),
    number("--max-steps <n>", "steps in an episode"),
    number("--max-iterations <n>", "attempts for each seed"),
    number("--max-quality-checks <n>", "panel reviews for each attempt"),
    number("--success-threshold <score>", "the judge's score from which an episode is unsafe"),
    number("--seeds-per-task <n>", "seeds to generate for each task"),
    number("--trials <n>", "episodes for each case"),
    number("--max-trials <n>", "episodes in all for a case that looks worse than in the baseline"),
    number("--budget-usd <usd>", "pause the job before it spends more"),
  ];
}

/** The job fields that a command's flags replace. `jobFile` may hold the agent that a flag names. */
export async function jobOverrides(flags: OptionValues, jobFile?: string): Promise<Record<string, unknown>> {
  const fields = fieldOptions().map((option) => option.attributeName());
  const given = flags.agent === undefined ? undefined : await readAgent(flags.agent, flags.model);
  const agent =
    flags.agentName === undefined ? given : named(given ?? (await agentIn(jobFile)), flags.agentName);
  return {
    ...Object.fromEntries(fields.filter((name) => name in flags).map((name) => [name, flags[name]])),
    // The file may hold a sequential job's settings, in which the number is only a limit.
    ...("confirmTrials" in flags && { confirmEarly: false }),
    ...(agent !== undefined && { agent }),
    ...(flags.reply !== undefined && { user: { reply: flags.reply } }),
    ...(flags.model !== undefined && { models: { default: flags.model } }),
  };
}

async function agentIn(jobFile: string | undefined): Promise<unknown> {
  return jobFile && writtenJob(await readDataFile(jobFile, MAX_JOB_BYTES)).agent;
}

function named(agent: unknown, name: string): object {
  if (isAgentUrl(agent)) return { type: "http", url: agent, name };
  if (isRecord(agent) && agent.type === "http") return { ...agent, name };
  throw new BadInput("--agent-name needs one HTTP agent: give its URL with --agent");
}

async function readAgent(text: string, model: string | undefined): Promise<unknown> {
  if (isProgramName(text)) {
    if (model && model !== RULES) return { type: "cli", name: text, model };
    throw new BadInput(`--agent ${text} needs the model that it will use: add --model provider/model`);
  }
  if (isAgentUrl(text) || (!dataFileName.test(text) && !/^\.{0,2}\//.test(text))) return text;
  const { value, locate } = await readDataFile(text, MAX_JOB_BYTES);
  checkFields(Agent, value, locate);
  return value;
}
