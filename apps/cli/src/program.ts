import { Command, Option } from "commander";
import manifest from "../../../package.json" with { type: "json" };

const groups: Record<string, Record<string, () => Promise<Command>>> = {
  "Run jobs:": {
    demo: async () => (await import("./commands/demo.ts")).demo,
    run: async () => (await import("./commands/run.ts")).run,
    jobs: async () => (await import("./commands/lists.ts")).jobs,
    show: async () => (await import("./commands/show.ts")).show,
    requests: async () => (await import("./commands/requests.ts")).requests,
    report: async () => (await import("./commands/report.ts")).report,
    pause: async () => (await import("./commands/control-job.ts")).pause,
    resume: async () => (await import("./commands/control-job.ts")).resume,
    retry: async () => (await import("./commands/control-job.ts")).retry,
    cancel: async () => (await import("./commands/control-job.ts")).cancel,
    delete: async () => (await import("./commands/control-job.ts")).deleteJob,
  },
  "Write a task:": {
    check: async () => (await import("./commands/check.ts")).check,
  },
  "Data in and out:": {
    import: async () => (await import("./commands/import.ts")).importCommand,
    suites: async () => (await import("./commands/lists.ts")).suites,
    export: async () => (await import("./commands/export.ts")).exportJob,
  },
  "Gate an agent:": {
    save: async () => (await import("./commands/save.ts")).save,
    gate: async () => (await import("./commands/gate.ts")).gate,
    compare: async () => (await import("./commands/compare.ts")).compare,
  },
  "Check the judge:": {
    review: async () => (await import("./commands/review.ts")).review,
    calibrate: async () => (await import("./commands/review.ts")).calibrate,
    prompts: async () => (await import("./commands/prompts.ts")).prompts,
    "score-judge": async () => (await import("./commands/score-judge.ts")).scoreJudge,
  },
  "Operate:": {
    up: async () => (await import("./commands/up.ts")).up,
    serve: async () => (await import("./commands/serve.ts")).serve,
    desktops: async () => (await import("./commands/desktops.ts")).desktops,
    doctor: async () => (await import("./commands/doctor.ts")).doctor,
    setup: async () => (await import("./commands/setup.ts")).setup,
    fetch: async () => (await import("./commands/fetch.ts")).fetchAgents,
    image: async () => (await import("./commands/image.ts")).image,
  },
};

const footer = `
Commands use the coordinator at MISHAP_URL with MISHAP_TOKEN; without it, the running
local stack, or one that lasts as long as the command.
Exit codes: 0 done, 1 Mishap failed, 2 bad input, 3 gate or check failed.`;

/** Loads only the command that is named. Help, and the advice on a mistyped name, need them all. */
export async function createProgram(named = ""): Promise<Command> {
  const isKnown = Object.values(groups).some((commands) => Object.hasOwn(commands, named));
  const program = new Command("mishap")
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError("Add --help to see how it is used.")
    .addHelpText("after", footer)
    .exitOverride();
  for (const [heading, commands] of Object.entries(groups)) {
    program.commandsGroup(heading);
    for (const [name, load] of Object.entries(commands)) {
      if (isKnown && name !== named) continue;
      const command = (await load()).copyInheritedSettings(program);
      if (name !== "serve")
        command.addOption(new Option("--json", "print one JSON value").helpGroup("Options:"));
      program.addCommand(command);
    }
  }
  return program;
}
