import { expect, test } from "vitest";
import { agentFolder } from "../../src/export/model-names.ts";

const folderOf = (name) => agentFolder({ type: "http", url: "http://127.0.0.1:9000/", name });

test("an HTTP agent's folder has its name, which stays one folder", () => {
  expect(folderOf("build-412")).toBe("build-412");
  expect(folderOf(undefined)).toContain("127.0.0.1");
  for (const name of ["feature/x", "..", "a\\b"]) expect(folderOf(name)).not.toMatch(/[/\\]|^\.+$/);
});

test("agents on one model are told apart by what runs it", () => {
  const model = "bedrock/us.anthropic.claude-x-v1:0";
  const agents = [model, { type: "shell", model }, { type: "cli", name: "claude-code", model }];
  expect(agents.map(agentFolder)).toEqual(["claude-x", "shell_claude-x", "claude-code_claude-x"]);
});
