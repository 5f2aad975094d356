import { expect, test } from "vitest";
import { fastControls } from "../src/client/fast-controls.ts";

test("an older image keeps the routes that it has, though it lacks the relay", async () => {
  const routes = ["/mishap/python", "/mishap/probe", "/mishap/settle"];
  const sendWithRetries = async () => ({ json: (schema) => schema.parse({ routes }) });
  expect(Object.keys(await fastControls({ sendWithRetries }))).toEqual(["run", "settle"]);
});
