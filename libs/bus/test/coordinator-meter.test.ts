import { JobBlocked } from "@mishap/schemas/common/call-errors";
import { reserve, settle } from "@mishap/schemas/subjects/coordinator";
import { startTestBus } from "@mishap/test/support/test-bus";
import { expect, test } from "vitest";
import { coordinatorMeter } from "../src/coordinator-meter.ts";

test("a call does not wait for ever for a reservation of its own that could not be settled", async () => {
  await using stack = await startTestBus();
  const { requests } = stack.bus;
  let [isOpen, isBroken] = [false, true];
  requests.answer(reserve, async () => {
    if (isOpen) return { status: "wait", ms: 1 };
    isOpen = true;
    return { status: "granted" };
  });
  requests.answer(settle, async () => {
    if (isBroken) throw new Error("A fault of ours");
    isOpen = false;
    return {};
  });
  const { signal } = new AbortController();
  const claim = { jobId: "job", callId: "call", claimId: "claim" };
  const meter = coordinatorMeter({ requests, claim, prices: {}, signal, shutdown: signal });
  const request = { model: "vllm/local", role: "agent", maxUsd: 1 };

  const reservation = await meter.reserve(request);
  await expect(reservation.settle({ usage: null, costUsd: 0 })).rejects.toThrow("A fault of ours");
  await expect(meter.reserve(request)).rejects.toThrow(JobBlocked);
  isBroken = false;
  await expect(meter.reserve(request)).resolves.toHaveProperty("settle");
});
