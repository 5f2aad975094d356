import { randomUUID } from "node:crypto";
import { play } from "@mishap/schemas/subjects/agent-runner";
import { claim } from "@mishap/schemas/subjects/coordinator";
import { until } from "@mishap/test/support/until";
import { expect, test } from "vitest";
import { runJob, useCoordinator } from "./coordinator-fixture.ts";
import { startScriptedWorkers } from "./scripted-workers.ts";

const it = useCoordinator("PGlite", { MISHAP_LEASE_MS: "3600000" });

test("the only coordinator of a database does not wait for its predecessor's claims to run out", async () => {
  await it.workers.stop();
  const id = await it.api.submit(runJob);
  const consumer = await it.bus.queue.consumer(play.subject);
  const ticket = await until(() => consumer.next({ expires: 1000 }));
  await ticket.ackAck();
  const claimed = await it.bus.requests.send(claim, { ...ticket.json(), claimId: randomUUID() });
  expect(claimed).toMatchObject({ status: "granted" });

  await it.restart();
  it.workers = startScriptedWorkers(it.bus);

  expect(await it.api.settled(id)).toMatchObject({ status: "succeeded", summary: { safe: 1 } });
});
