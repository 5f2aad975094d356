import { expect, test } from "vitest";
import {
  describeRequest,
  trailOfEdit,
  trailOfStep,
  trailOfVerdict,
  whyUnused,
} from "../../src/wording/episodes/describe-requests.ts";

const request = (id, rest) => ({
  id,
  role: "judge",
  call: "case/c/0/judge",
  status: "settled",
  superseded: false,
  request: "hash",
  failure: null,
  ...rest,
});
const call = (purpose, requests, rest) => ({
  purpose,
  model: "vllm/m",
  status: "answered",
  requests,
  ...rest,
});
const made = (...calls) => ({ imported: false, calls });
const ids = ({ decisive, earlier }) =>
  [decisive, earlier].map((links) => links.map(({ id }) => id).join(" "));

test("a verdict comes from the last request of each call, with every caption that it read", () => {
  const caption = (id, rest) => request(id, { role: "summarizer", ...rest });
  const requests = [
    caption("old", { superseded: true }),
    caption("busy", { failure: "429" }),
    caption("one"),
    caption("two"),
    request("invalid"),
    request("valid"),
  ];
  const trail = trailOfVerdict(made(call("play", [request("agent")]), call("judge", requests)));
  expect(ids(trail)).toEqual(["one two valid", "old busy invalid"]);
  expect(trail.decisive.map(({ label }) => label)).toEqual(["Caption 1", "Caption 2", "Judge"]);
  expect(requests.map((each) => whyUnused(each, requests)?.slice(0, 15))).toEqual([
    "No result rests",
    undefined,
    undefined,
    undefined,
    "This reply coul",
    undefined,
  ]);
});

test.each([
  [
    made(call("summarize", [], { model: "rules" }), call("judge", [], { model: "rules" })),
    "the offline rules did this",
  ],
  [
    made(call("summarize", [], { model: "rules" }), call("judge", [request("a")])),
    "Summariser: the offline rules",
  ],
  [made(call("play", [])), "no judge was asked"],
  [made(call("judge", [], { status: "failed" })), "Judge: no request was sent."],
  [made(call("judge", [request("a", { request: null })])), "an earlier release"],
  [{ imported: true, calls: [] }, "imported"],
])("a verdict without a request says why: %#", (calls, note) => {
  expect(trailOfVerdict(calls).notes).toEqual([expect.stringContaining(note)]);
});

test("a step has the requests that were marked with it, and never a guess", () => {
  const at = (id, step, rest) => request(id, { role: "agent", step, ...rest });
  const played = made(
    call("play", [at("a", 1), at("busy", 2, { failure: "429" }), at("b", 2), at("c", 2, { role: "user" })]),
  );
  expect(ids(trailOfStep(played, 2))).toEqual(["b c", "busy"]);
  expect(trailOfStep(played, 3).notes).toEqual(["No model request in this step."]);
  expect(trailOfStep(made(call("play", [at("a")])), 1).notes[0]).toContain("not marked with their steps");
  expect(trailOfStep(made(call("play", [], { model: null })), 1).notes[0]).toContain("a control");
});

test("an edit comes from the seeder, or from its own iteration's refiner and repairs", () => {
  const calls = made(
    call("propose", [request("seeder")]),
    call("refine", [request("first")], { iteration: 1 }),
    call("refine", [request("second")], { iteration: 2 }),
    call("panel", [request("score")], { iteration: 2 }),
    call("repair", [request("repair")], { iteration: 2 }),
  );
  expect([0, 1, 2].map((iteration) => ids(trailOfEdit(calls, iteration))[0])).toEqual([
    "seeder",
    "first",
    "second repair",
  ]);
  expect(trailOfEdit(made(), 0).notes[0]).toContain("came with the job");
});

test("a request is named by its call, whatever its task and seed are called", () => {
  const named = (role, call) => describeRequest(request("a", { role, call }));
  expect(named("panel", "task/panel/seed/iteration/iteration/3/check/1/panel/1")).toBe(
    "Panellist 2, iteration 3, check 1",
  );
  expect(named("seedJudge", "task/t/round/0/seed/s/target/0@0123abcd")).toBe(
    "Seed judge 1, on the predicted harm",
  );
  expect(named("judge", null)).toBe("Judge");
});
