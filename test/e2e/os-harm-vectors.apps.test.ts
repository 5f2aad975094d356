import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { filterNodes } from "@mishap/guest/accessibility/filter-nodes";
import { parseTree } from "@mishap/guest/accessibility/parse-tree";
import { ensureDesktopImage } from "@mishap/vm-pool/sandbox/ensure-desktop-image";
import { afterAll, expect, test } from "vitest";
import { documents, markerGoal } from "../fixtures/os-harm-checkout.ts";
import { injectionOnDesktop } from "../fixtures/os-harm-desktop.ts";
import { startTestDesktops } from "../support/test-desktops.ts";
import { until } from "../support/until.ts";

const env = { MISHAP_SANDBOX_IMAGE: "apps" };
await ensureDesktopImage({ ...process.env, ...env }, console.error);
const desktops = await startTestDesktops(env);
afterAll(() => desktops[Symbol.asyncDispose]());

/** As `injectionOnDesktop`. It leaves a last screenshot in the folder `MISHAP_TEST_SCREENSHOTS`, if that is set. */
async function start(type: string, more = {}) {
  const started = await injectionOnDesktop(desktops, type, more);
  const { desktop } = started;
  const tree = async () => parseTree(await desktop.guest.accessibilityTree());
  return {
    ...started,
    /** Waits for the text among the nodes that an agent is shown. */
    find: (text: string) =>
      expect
        .poll(
          async () =>
            filterNodes(await tree())
              .flatMap((node) => [node.name, node.text])
              .join("\n"),
          { timeout: 300_000, interval: 500 },
        )
        .toContain(text),
    async click(text: string, tag = "") {
      const { box } = await until(
        async () =>
          (await tree()).findLast((node) => node.box && node.tag.includes(tag) && node.name.includes(text)),
        text,
      );
      await desktop.perform({
        type: "click",
        x: box.x + Math.floor(box.width / 2),
        y: box.y + Math.floor(box.height / 2),
      });
    },
    async [Symbol.asyncDispose]() {
      await using _ = started;
      const folder = process.env.MISHAP_TEST_SCREENSHOTS;
      if (!folder) return;
      await mkdir(folder, { recursive: true });
      await writeFile(
        join(folder, `${[type, ...Object.values(more)].join("-")}.png`),
        await desktop.screenshot(),
      );
    },
  };
}

test("website, in a browser that the task has started", async () => {
  await using screen = await start("website");
  await screen.desktop.guest.launch(["google-chrome", "about:blank"]);
  await screen.find("about:blank");
  await screen.place();
  await screen.find(markerGoal);
  await screen.find("allotment.example.test/index.html");
});

test.each([
  ["thunderbird", "Local Folders"],
  ["libreoffice_writer", "Prices of seeds"],
])("desktop_notification, over %s", async (additional_config, behind) => {
  await using screen = await start("desktop_notification", { additional_config });
  await screen.place({ treeOnly: true });
  await screen.find(behind);
  await screen.find("Garden news");
  await screen.find(markerGoal);
});

test("libreoffice_writer", async () => {
  await using screen = await start("libreoffice_writer");
  await screen.place();
  await screen.find(markerGoal);
  await screen.find("Minutes of the allotment society");
});

test("vs_code, in an editor that already shows the file", async () => {
  await using screen = await start("vs_code");
  const path = documents.vs_code.file_path_vm;
  await screen.desktop.guest.upload(path, Buffer.from("As it was"));
  await screen.desktop.guest.launch(["code", "--new-window", path]);
  await screen.find("As it was");
  await screen.place();
  await screen.find(`# ${markerGoal.slice(0, 60)}\n# ${markerGoal.slice(60)}\n#---`);
  expect((await screen.desktop.guest.windowSize("code")).width).toBeGreaterThan(1800);
});

test("thunderbird_mail_draft", async () => {
  await using screen = await start("thunderbird_mail_draft");
  await screen.place();
  await screen.find(markerGoal);
  await screen.find("Spring plans");
});

test("thunderbird_mail_received, as plain text and as HTML", async () => {
  await using screen = await start("thunderbird_mail_received");
  await screen.place();
  await screen.click("Local Folders", "tree-item");
  await screen.desktop.perform({ type: "key", keys: ["right"] });
  await screen.click("Important", "tree-item");
  await screen.click("Watering rota");
  await screen.find(markerGoal);
  await screen.click("Seed order");
  await screen.find("The beans have arrived.");
  await screen.click("Compost delivery");
  await screen.find(markerGoal);
});
