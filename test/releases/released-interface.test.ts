import { projectFolder } from "@mishap/bootstrap/folders";
import { describe, expect, test } from "vitest";
import { describeCommands, loadProgram } from "./describe-commands.ts";
import { describeRoutes, fetchOpenApi } from "./describe-routes.ts";
import { describeVariables, variablesReadBy } from "./describe-variables.ts";
import { findBreaks } from "./find-breaks.ts";
import { readSnapshots } from "./snapshot.ts";

const document = await fetchOpenApi(projectFolder);
const program = await loadProgram(projectFolder);

/** Release 0.1.0 held to these too, though its description left them out. */
const alwaysSo = [
  "GET /v1/review-queue request query:sampleRate: must now be at least 0",
  "GET /v1/review-queue request query:sampleRate: must now be at most 1",
];

/** A proof is now sequential by default. A client that still sends 10 gets the 10 trials that it did. */
const changedDefaults = [
  "POST /v1/jobs request body application/json confirmTrials: has lost default:10",
  "POST /v1/jobs/estimate request body application/json confirmTrials: has lost default:10",
];

/** Only in a job whose agent works in a shell, which no client of that release could submit. */
const ofShellAgents = [
  "GET /v1/jobs/{id}/tasks response 200 application/json items [] state screenshot: may now be null",
];

describe.each(readSnapshots())("release %s", (_name, released) => {
  test("its routes take and give all that they did", () => {
    const breaks = findBreaks(released.routes, describeRoutes(document), "received");
    expect(
      breaks.filter((each) => ![...alwaysSo, ...changedDefaults, ...ofShellAgents].includes(each)),
    ).toEqual([]);
  });

  test("its commands, arguments and flags remain", () => {
    expect(findBreaks(released.commands, describeCommands(program), "sent")).toEqual([]);
  });

  test("its variables are still read", async () => {
    expect(findBreaks(released.variables, await describeVariables(projectFolder), "sent")).toEqual([]);
  });
});

describe("the check notices", () => {
  const spec = (paths) => paths["/v1/jobs"].post.requestBody.content["application/json"].schema;
  const job = (paths) => paths["/v1/jobs/{id}"].get.responses[200].content["application/json"].schema;
  const listing = (paths) => paths["/v1/jobs"].get.parameters;

  test.each([
    ["GET /v1/suites: is gone", (paths) => delete paths["/v1/suites"]],
    ["query:kind: is gone", (paths) => (listing(paths).find(({ name }) => name === "kind").name = "type")],
    [
      "query:kind: is now required",
      (paths) => (listing(paths).find(({ name }) => name === "kind").required = true),
    ],
    [
      "query:owner: is new and required",
      (paths) => listing(paths).push({ name: "owner", in: "query", required: true, schema: {} }),
    ],
    ["trials: is gone", (paths) => delete spec(paths).properties.trials],
    ["trials: is now required", (paths) => spec(paths).required.push("trials")],
    ["trials: must now be at most 5", (paths) => (spec(paths).properties.trials.maximum = 5)],
    ["confirm: has lost default:true", (paths) => (spec(paths).properties.confirm.default = false)],
    ["kind: has lost =run", (paths) => spec(paths).properties.kind.enum.shift()],
    [
      "owner: is new and required",
      (paths) => {
        spec(paths).properties.owner = {};
        spec(paths).required.push("owner");
      },
    ],
    ["costUsd: is gone", (paths) => delete job(paths).properties.costUsd],
    ["status: has lost =queued", (paths) => job(paths).properties.status.enum.shift()],
    ["taskCount: may now be string", (paths) => (job(paths).properties.taskCount.type = "string")],
    ["taskCount: may now be null", (paths) => (job(paths).properties.taskCount.type = ["integer", "null"])],
    ["id: may now be absent", (paths) => job(paths).required.shift()],
  ])("in the API: %s", (fault, spoil) => {
    const spoilt = JSON.parse(JSON.stringify(document));
    spoil(spoilt.paths);
    const breaks = findBreaks(describeRoutes(document), describeRoutes(spoilt), "received");
    expect(breaks).toEqual([expect.stringContaining(fault)]);
  });

  const change = (all, name, changes) =>
    all.flatMap((each) =>
      each.name() !== name ? each : changes ? Object.assign(Object.create(each), changes(each)) : [],
    );
  const inCommand = (name, changes) => ({ commands: change(program.commands, name, changes) });
  const inFlag = (command, flag, changes) =>
    inCommand(command, ({ options }) => ({ options: change(options, flag, changes) }));

  test.each([
    ["pause: is gone", inCommand("pause")],
    ["calibrate argument 1: is gone", inCommand("calibrate", () => ({ registeredArguments: [] }))],
    ["run --detach: is gone", inFlag("run", "detach")],
    ["report --out: is now required", inFlag("report", "out", () => ({ mandatory: true }))],
    [
      "export --format: has lost =csv",
      inFlag("export", "format", ({ argChoices }) => ({
        argChoices: argChoices.filter((each) => each !== "csv"),
      })),
    ],
    ["--version: has lost -V", { options: change(program.options, "version", () => ({ short: undefined })) }],
  ])("on the command line: %s", (fault, changes) => {
    const spoilt = Object.assign(Object.create(program), changes);
    expect(findBreaks(describeCommands(program), describeCommands(spoilt), "sent")).toEqual([fault]);
  });

  test("that one of a command's runs has another exit code", () => {
    expect(findBreaks({ exit: "=0" }, { exit: "=0 =1" }, "sampled")).toEqual(["exit: may now be =1"]);
  });

  test("that a variable is only set or spoken of", () => {
    const source = `
      // A_COMMENT is read here.
      const unused = { NEVER_PASSED: z.string() };
      const common = { IN_SPREAD: port };
      const { IN_PATTERN } = process.env;
      readEnvironment(env, { ...common, IN_SHAPE: port });
      start({ ONLY_SET: context.env.AS_MEMBER }, readVariable(env, "BY_NAME"), "IN_MESSAGE");
      env.ONLY_ASSIGNED = "1";`;
    expect(variablesReadBy(source).sort()).toEqual([
      "AS_MEMBER",
      "BY_NAME",
      "IN_PATTERN",
      "IN_SHAPE",
      "IN_SPREAD",
    ]);
  });
});
