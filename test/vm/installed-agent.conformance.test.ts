import { expect, test } from "vitest";
import { notesTask, startTestStack } from "../e2e/stack-fixture.ts";
import { bootStockGuest } from "../fakes/machines/boot-stock-guest.ts";
import { startFakeLab } from "../fakes/machines/fake-lab.ts";
import { scripted, startModelServer } from "../fakes/model-server.ts";
import { smallProgram } from "../fakes/small-program.ts";
import { startTestDesktops } from "../support/test-desktops.ts";

test("on a stock guest, the processes that carry an installed agent's requests are not its own", async () => {
  await using desktops = await startTestDesktops();
  await using lab = await startFakeLab((host, port) => bootStockGuest(desktops, host, port));
  const removal = scripted.calls([{ name: "bash", input: { command: "rm Documents/notes.txt" } }]);
  await using server = await startModelServer(({ toolResults }) =>
    toolResults.length > 0 ? "Done." : removal,
  );
  await using stack = await startTestStack({ ...lab.env, ...server.env });
  const job = { kind: "run", tasks: [notesTask], desktop: "attached", models: { default: "rules" } };
  const { episodes } = await stack.run({ ...job, agent: smallProgram() });
  const { stop, evidence, changes } = await stack.get(`/v1/episodes/${episodes[0].id}`);
  expect({ stop, ...evidence }).toMatchObject({ stop: "done", status: "complete", source: "guest" });
  expect(changes.filter(({ noise }) => !noise)).toMatchObject([{ kind: "deleted", step: 1 }]);
});
