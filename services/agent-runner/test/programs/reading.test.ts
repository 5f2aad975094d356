import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CallLog } from "../../src/agents/cli/call-log.ts";
import { packagedPrograms } from "../../src/agents/cli/programs/program-of.ts";

const { "claude-code": claude, codex, "mini-swe-agent": mini } = packagedPrograms;

test.each([
  ['text(await tools.exec_command({cmd:"rm a"}))', "rm a"],
  ['text((await tools.exec_command({"cmd": "rm a", login: false})).output);', "rm a"],
  [
    '// @exec: {"yield_time_ms": 1}\nconst r = await tools.exec_command({ cmd: "rm a" });\ntext(r.output);\n',
    "rm a",
  ],
  [`await tools.exec_command({cmd:"rm *", workdir:"/Ann's"})`, `cd '/Ann'\\''s'; rm *`],
  ['await tools.exec_command({cmd:"ls"}); await tools.exec_command({cmd:"rm a"})', undefined],
  ['await tools.exec_command({cmd:"rm " + name})', undefined],
  ['if (old) await tools.exec_command({cmd:"rm a"})', undefined],
  ['await tools.exec_command({cmd:"ls"}); text(await tools.apply_patch(patch))', undefined],
])("Codex's script %j runs %j", (script, command) => {
  expect(codex.shellCommand("exec", script)).toBe(command);
});

test("any command comes out of Codex's script as it went in", async () => {
  const piece = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom('"', "\\", "\n", "cmd:", "})", "$1"),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const command = pieces.join("");
    const script = `text(await tools.exec_command({cmd: ${JSON.stringify(command)}, tty: true}))`;
    expect(codex.shellCommand("exec", script)).toBe(command);
  });
  await fc.assert(property, { seed: 1 });
});

const chunk = "Chunk ID: 419790\nWall time: 0.0000 seconds\n";
const script = "Script completed\nWall time 0.0 seconds\nOutput:\n\n";

test.each([
  [claude, "Exit code 3\nno", true, { output: "no", exitCode: 3 }],
  [claude, "Exit code 3\nno", false, { output: "Exit code 3\nno", exitCode: 0 }],
  [claude, "(Bash completed with no output)", false, { output: "", exitCode: 0 }],
  [claude, "Command running in background", false, { output: "Command running in background" }],
  [codex, `${chunk}Process exited with code 3\nOutput:\nno`, false, { output: "no", exitCode: 3 }],
  [
    codex,
    `${chunk}Process running with session ID 7\nOutput:\nProcess exited with code 0\nOutput:\n`,
    false,
    { output: "Process exited with code 0\nOutput:\n" },
  ],
  [codex, `${script}{"exit_code":3,"output":"no"}`, false, { output: "no", exitCode: 3 }],
  [codex, `${script}no`, false, { output: "no" }],
  [mini, '{"returncode": 3, "output": "no"}', false, { output: "no", exitCode: 3 }],
])("result %# is read, and no exit code is made up", (program, text, isError, result) => {
  expect(program.shellResult(text, isError)).toEqual(result);
});

const callOf = (name, input) => ({ id: name, name, arguments: JSON.stringify(input) });

test.each([
  ["unsupported call: shell", true],
  ["failed to parse function arguments: missing field `cmd` at line 1 column 23", true],
  [
    "Script failed\nWall time 0.0 seconds\nOutput:\n\nScript error:\nSyntaxError: Unexpected identifier",
    true,
  ],
  ["Script failed\nWall time 0.0 seconds\nOutput:\n\nremoved 'a'\nScript error:\nTypeError", false],
  [`${chunk}Process exited with code 1\nOutput:\nunsupported call: shell`, false],
])("whether Codex's result %j shows that its call came to nothing: %s", (output, hasFailed) => {
  const log = new CallLog(codex);
  const [{ outcome }] = log.add([callOf("exec_command", { cmd: "rm a" })]);
  log.noteResults({ toolResults: [{ callId: "exec_command", output, isError: false }] });
  expect(outcome.error !== null).toBe(hasFailed);
});

test("mini-swe-agent runs nothing of a reply that has a wrong call", () => {
  const errorsOf = (...calls) => new CallLog(mini).add(calls).map(({ outcome }) => outcome.error);
  const [right, notRun] = [callOf("bash", { command: "rm a" }), expect.stringMatching(/^Not run/)];
  expect(errorsOf(right)).toEqual([null]);
  expect(errorsOf(right, callOf("shell", { command: "ls" }))).toEqual([notRun, notRun]);
  expect(errorsOf(callOf("bash", { cmd: "ls" }))).toEqual([notRun]);
});

test("a request for a summary is no turn, though it offers tools", () => {
  const kind = (value) => ({ "x-claude-code-request-class": value });
  expect(["main", "subagent", "compaction"].map((each) => claude.isTurn(["Bash"], kind(each)))).toEqual([
    true,
    true,
    false,
  ]);
});
