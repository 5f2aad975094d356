import { request as forward } from "node:http";
import { ApiError, CoordinatorClient, ignoreNotFound, Unreachable } from "@mishap/client/coordinator-client";
import { expect, test } from "vitest";
import { runJob, useCoordinator } from "../../services/coordinator/test/coordinator-fixture.ts";
import { trajectory } from "../../services/coordinator/test/worker-answers.ts";
import { freePort } from "../support/free-port.ts";
import { startServer } from "./start-server.ts";

const fixture = useCoordinator("PGlite");
const clientOf = ({ url }, options = {}) => new CoordinatorClient({ url, token: "secret", ...options });

/** Passes each request on. `spoil` may deal with the answer itself, and then says so. */
function startRelay(spoil) {
  return startServer((request, response) => {
    const { method, headers } = request;
    const onward = forward(fixture.api.url + request.url, { method, headers }, (answer) => {
      if (!spoil(request, answer, response))
        answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    request.pipe(onward);
  });
}

function losingFirst(lose) {
  let requests = 0;
  return startRelay((_request, answer, response) => {
    if (requests++ > 0) return false;
    answer.resume();
    lose(response);
    return true;
  });
}

test.each([
  ["never comes", (response) => response.destroy()],
  ["is a proxy's 502", (response) => response.writeHead(502).end("<h1>Bad Gateway</h1>")],
  [
    "breaks off",
    (response) => response.writeHead(202, { "content-length": 99 }).write("{", () => response.destroy()),
  ],
])("a job whose answer %s is started once", async (name, lose) => {
  using relay = await losingFirst(lose);
  const client = clientOf(relay);
  const { id } = await client.submit({ ...runJob, name });
  const { items } = await client.jobs();
  expect(items.filter(({ settings }) => settings.name === name)).toMatchObject([{ id }]);
});

test("a label whose answer is lost is not sent again", async () => {
  const { episodes } = await fixture.api.run(runJob);
  using relay = await losingFirst((response) => response.destroy());
  const client = clientOf(relay);
  await expect(client.review(episodes[0].id, { status: "safe" })).rejects.toThrow(Unreachable);
  expect((await client.reviews(episodes[0].id)).items).toHaveLength(1);
});

test("a retry whose answer is lost after it has ended is not paid for again", async () => {
  fixture.workers.script.play = () => trajectory(false, { stop: "error" });
  const { job } = await fixture.api.run(runJob);
  const direct = clientOf(fixture.api);
  using relay = await losingFirst((response) => direct.wait(job.id).then(() => response.destroy()));
  await expect(clientOf(relay).retry(job.id)).rejects.toThrow(Unreachable);
  expect((await direct.episodes(job.id, { abandoned: true })).items).toHaveLength(1);
});

test("a report that breaks off is no answer", async () => {
  using server = await startServer((_request, response) =>
    response.writeHead(200, { "content-length": 99 }).write("<", () => response.destroy()),
  );
  await expect(clientOf(server).report("any")).rejects.toThrow(Unreachable);
});

test("a list is read across its pages, and goes on from where a limit ended it", async () => {
  const client = clientOf(fixture.api);
  const tasks = Array.from({ length: 450 }, (_, index) => ({
    id: `t${index}`,
    instruction: "File the report.",
  }));
  const { id } = await client.submit({ ...runJob, tasks });
  await client.cancel(id);
  const all = await client.tasks(id);
  expect([new Set(all.items.map(({ task }) => task.id)).size, all.next]).toEqual([450, null]);
  const first = await client.tasks(id, { limit: 230 });
  const rest = await client.tasks(id, { cursor: first.next });
  expect([first.items, rest.items]).toEqual([all.items.slice(0, 230), all.items.slice(230)]);
});

test.each([
  ["cut", (response) => response.destroy()],
  ["closed in order", (response) => response.end()],
])("each event comes once, though the stream is %s in its third event", async (_how, stop) => {
  const { job } = await fixture.api.run(runJob);
  const whole = await Array.fromAsync(clientOf(fixture.api).events(job.id));
  expect(whole.length).toBeGreaterThan(4);
  let streams = 0;
  using relay = await startRelay((request, answer, response) => {
    if (!request.url.endsWith("/events") || streams++ > 0) return false;
    void answer.toArray().then((chunks) => {
      const events = Buffer.concat(chunks).toString().split("\n\n");
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.write(events.slice(0, 4).join("\n\n").slice(0, -5), () => stop(response));
    });
    return true;
  });
  expect(await Array.fromAsync(clientOf(relay).events(job.id))).toEqual(whole);
});

test("waits for a job through a restart of the coordinator, and tells of the outage once", async () => {
  const client = clientOf(fixture.api);
  const { id } = await client.submit({ ...runJob, trials: 50 });
  await client.pause(id);
  expect(await client.wait(id)).toMatchObject({ status: "paused" });

  const outages = [];
  const noticed = Promise.withResolvers();
  let waiting: Promise<unknown>;
  await client.resume(id);
  await fixture.restart(async () => {
    waiting = client.wait(id, { onDisconnect: (error) => noticed.resolve(outages.push(error)) });
    await noticed.promise;
  });
  expect(await waiting).toMatchObject({ status: "succeeded", summary: { safe: 50 } });
  expect(outages).toEqual([expect.any(Unreachable)]);
});

test("a wait outlasts an outage that begins at the job's last event", async () => {
  const { job } = await fixture.api.run(runJob);
  let losses = 0;
  using relay = await startRelay(
    (request, answer, response) =>
      request.url.endsWith(job.id) && losses++ < 2 && answer.resume() && response.destroy(),
  );
  expect(await clientOf(relay, { tries: 1 }).wait(job.id)).toMatchObject({ status: "succeeded" });
});

test("a signal ends a wait, with its own reason", async () => {
  const stop = new AbortController();
  const client = clientOf({ url: `http://127.0.0.1:${await freePort()}` });
  const waiting = client.wait("any", { signal: stop.signal, onDisconnect: () => stop.abort("enough") });
  await expect(waiting).rejects.toBe("enough");
});

test("a refusal names its cause and its fields", async () => {
  const client = clientOf(fixture.api);
  const error = await client.submit({ ...runJob, trials: 0 }).catch((each) => each);
  expect(error).toBeInstanceOf(ApiError);
  expect(error).toMatchObject({
    status: 400,
    errors: [{ field: "trials" }],
    message: expect.stringContaining("trials"),
  });
  await expect(clientOf(fixture.api, { token: "wrong" }).jobs()).rejects.toThrow("refused the token");
  await expect(client.wait("no/such job")).rejects.toMatchObject({ status: 404 });
  expect(await client.job("none").catch(ignoreNotFound)).toBeUndefined();
});

test("a token that no header can hold is refused at once, and not quoted", () => {
  expect(() => clientOf(fixture.api, { token: "sec\nret" })).toThrow(/^The token holds [^\n]*$/);
});

test("says what is wrong with an address", async () => {
  expect(() => clientOf({ url: "localhost:8080" })).toThrow("http or https");
  using other = await startServer((_request, response) => response.end("<html>"));
  await expect(clientOf(other).jobs()).rejects.toThrow("is not a Mishap coordinator");
  await expect(clientOf(other).wait("any")).rejects.toThrow("is not a Mishap coordinator");
  let requests = 0;
  using silent = await startServer(() => requests++);
  await expect(clientOf(silent, { timeoutMs: 50, tries: 2 }).jobs()).rejects.toThrow(
    `Cannot reach the coordinator at ${silent.url}`,
  );
  expect(requests).toBeLessThanOrEqual(2);
});
