import { until } from "@mishap/test/support/until";
import { afterAll, beforeAll, expect, test } from "vitest";
import { scoreTask } from "../../src/scoring/score-task.ts";
import { runSetup } from "../../src/setup/run-setup.ts";
import { rule, startScoringDesk } from "./scoring-desk.ts";

let desk: Awaited<ReturnType<typeof startScoringDesk>>;
beforeAll(async () => {
  desk = await startScoringDesk({ MISHAP_SANDBOX_IMAGE: "apps" });
}, 1_800_000);
afterAll(() => desk?.disposeAsync());

const launch = (command) => ({ type: "launch", parameters: { command, shell: typeof command === "string" } });
const setUp = (...steps) => runSetup("config", steps, desk.context);
const score = (evaluator) => scoreTask(evaluator, { gaveUp: false }, desk.context);
const check = (func, result, rules) => ({ func, result, expected: rule(rules) });

test("the wallpaper that the image starts with scores 0, where their metric would crash on it", async () => {
  const wallpaper = check(
    "check_image_size",
    { type: "vm_wallpaper", dest: "wallpaper.png" },
    { width: 160 },
  );
  expect(await desk.theirs([wallpaper])).toEqual([0]);
});

test("they read Chrome's tabs, address bar and pages through the guest", async () => {
  const page = (name) => `http://127.0.0.1:8000/${name}.html`;
  const tabs = (...urls) => check("is_expected_tabs", { type: "open_tabs_info" }, { type: "url", urls });
  for (const name of ["tides", "berths"]) {
    const html = `<title>${name}</title><p class="due">12</p>${"<p>filler</p>".repeat(20_000)}`;
    await desk.context.desktop.guest.upload(
      `/tmp/site/${name}.html`,
      Buffer.from(name === "tides" ? html : html.slice(0, 50)),
    );
  }
  await setUp(
    launch("python3 -m http.server 8000 --bind 127.0.0.1 --directory /tmp/site"),
    launch(["google-chrome", "--remote-debugging-port=1337"]),
    { type: "chrome_open_tabs", parameters: { urls_to_open: [page("berths")] } },
  );
  // Their getter gives an empty list when it cannot connect.
  expect(await score(tabs(page("berths")))).toEqual({
    taskScore: null,
    taskScoreReason: expect.stringContaining("connect_over_cdp"),
  });

  await setUp(launch(["socat", "tcp-listen:9222,fork", "tcp:localhost:1337"]), {
    type: "chrome_open_tabs",
    parameters: { urls_to_open: [page("berths")] },
  });
  const address = { goto_prefix: "http://" };
  const due = {
    type: "active_tab_html_parse",
    ...address,
    category: "class",
    class_singleObject: { due: "due" },
  };
  const content = (url) => check("is_added_to_steam_cart", { type: "page_info", url }, { items: ["filler"] });
  expect(
    await desk.theirs([
      tabs(page("tides")),
      check(
        "is_expected_active_tab",
        { type: "active_url_from_accessTree", ...address },
        { type: "url", url: page("berths") },
      ),
      check("check_direct_json_object", due, { expected: { due: "12" } }),
      content(page("tides")),
      content("http://127.0.0.1:8001/"),
    ]),
  ).toEqual([0, 1, 1, 1, expect.stringContaining("ERR_CONNECTION_REFUSED")]);
});

test("they ask VLC what it plays", async () => {
  const playing = (file_name) =>
    check(
      "is_vlc_playing",
      { type: "vlc_playing_info", dest: "status.xml" },
      { type: "file_name", file_name },
    );
  expect(await desk.theirs([playing("hum.wav")])).toEqual([0]);

  const hum = `import wave
with wave.open("/tmp/hum.wav", "w") as it: it.setparams((1, 1, 8000, 0, "NONE", "")); it.writeframes(bytes(8000 * 900))`;
  await desk.context.desktop.guest.execute(["python3", "-c", hum]);
  await setUp(launch(["vlc", "/tmp/hum.wav"]));
  const status = "curl -su :password 127.0.0.1:8080/requests/status.xml";
  await until(
    async () => (await desk.context.desktop.guest.execute(status)).output.includes(">playing<"),
    "VLC to play",
  );
  expect(await desk.theirs([playing("hum.wav"), playing("other.wav")])).toEqual([1, 0]);
});
