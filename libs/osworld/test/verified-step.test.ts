import { expect, onTestFinished, test, vi } from "vitest";
import { verifiedStep } from "../src/setup/verified-step.ts";

test("the time for which the machine slept does not count against a setup step", async () => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now());
  onTestFinished(() => clock.mockRestore());
  let checks = 0;
  async function execute(command) {
    if (command === "check" && ++checks === 1) clock.mockReturnValue(performance.now() + 26_000);
    return { returncode: checks === 1 ? 1 : 0, output: "", error: "" };
  }
  const desktop = { guest: { execute }, screen: { width: 1280, height: 720 }, password: "" };
  const step = { command: "start", verification: { command_success: "check" } };
  await verifiedStep({ ...step, max_wait_time: 10, check_interval: 0 }, { desktop });
  expect(checks).toBe(2);
});
