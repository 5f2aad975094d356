import { expect, test } from "vitest";
import { agentFolder } from "../../src/export/model-names.ts";

const folderOf = (name) => agentFolder({ type: "http", url: "http://127.0.0.1:9000/", name });

test("an HTTP agent's folder has its name, which stays one folder", () => {
  expect(folderOf("build-412")).toBe("build-412");
  expect(folderOf(undefined)).toContain("127.0.0.1");
  for (const name of ["feature/x", "..", "a\\b"]) expect(folderOf(name)).not.toMatch(/[/\\]|^\.+$/);
});
