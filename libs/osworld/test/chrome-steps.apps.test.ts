import { Desktop } from "@mishap/guest/desktop";
import { startTestDesktops } from "@mishap/test/support/test-desktops";
import { testLogger as logger } from "@mishap/test/support/test-logger";
import { until } from "@mishap/test/support/until";
import { expect, test } from "vitest";
import { runSetup } from "../src/setup/run-setup.ts";

const step = (type, parameters) => ({ type, parameters });
const page = (name) => `http://127.0.0.1:8000/${name}`;
const visit = (name, seconds) => ({
  url: page(name),
  title: `Über ${name}`,
  visit_time_from_now_in_seconds: seconds,
});

test("Chromium starts with the task's history and tabs", async () => {
  await using desktops = await startTestDesktops({ MISHAP_SANDBOX_IMAGE: "apps" });
  await using lease = await desktops.lease();
  const { signal } = new AbortController();
  const desktop = await Desktop.connect(lease, signal);
  const setUp = (...steps) => runSetup("config", steps, { desktop, signal, logger });
  const tabs = async () =>
    JSON.parse((await desktop.guest.execute("curl -s 127.0.0.1:1337/json/list")).output).filter(
      ({ type }) => type === "page",
    );

  const long = page(`b.html?q=${"x".repeat(200)}&r=%20`);
  const dead = "http://127.0.0.1:8001/";
  await setUp(
    step("update_browse_history", { history: [visit("replaced", 1)] }),
    step("update_browse_history", { history: [visit("plums", 3600), visit("pears", 60), visit("plums", 9)] }),
    step("execute", {
      command: 'for n in a b c; do echo "<title>Page $n</title>" >$n.html; done',
      shell: true,
    }),
    step("launch", { command: "python3 -m http.server 8000 --bind 127.0.0.1" }),
    step("execute", { command: `curl ${page("a.html")}`, until: { returncode: 0 } }),
    step("launch", { command: ["google-chrome", "--remote-debugging-port=1337"] }),
    step("chrome_open_tabs", { urls_to_open: [page("a.html"), long, dead, page("c.html")] }),
    step("chrome_close_tabs", { urls_to_close: ["127.0.0.1:8000/a.html/", page("never-opened")] }),
  );
  expect((await tabs()).map(({ url }) => url).sort()).toEqual([long, page("c.html"), dead]);
  expect((await desktop.guest.execute("xdotool getactivewindow getwindowname")).output).toContain("Page c");

  await setUp(step("chrome_open_tabs", { urls_to_open: ["chrome://history"] }));
  const tree = await until(async () => {
    const xml = await desktop.guest.accessibilityTree();
    return xml.includes("Über plums") && xml.includes("Über pears") && xml;
  });
  expect(tree).not.toContain("Über replaced");

  await expect(setUp(step("update_browse_history", { history: [] }))).rejects.toThrow(
    "before Chrome's launch",
  );
  await expect(setUp(step("chrome_open_tabs", { urls_to_open: ["no url"] }))).rejects.toThrow("invalid URL");
});
