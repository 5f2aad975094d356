import { setTimeout } from "node:timers/promises";
import { looksTheSame } from "@mishap/guest/client/looks-the-same";
import { Desktop } from "@mishap/guest/desktop";
import sharp from "sharp";
import { startTestDesktops } from "../../support/test-desktops.ts";

const SECOND_LOOK_MS = 1500;
const type = (text: string) => ({ type: "type", text });
const press = (...keys: string[]) => ({ type: "key", keys });
const round = [
  press("ctrl", "alt", "t"),
  type("ls -l /etc\n"),
  type("sleep 1; echo late\n"),
  type("mousepad\n"),
  press("ctrl", "q"),
  type("thunar\n"),
  press("ctrl", "q"),
  type("python3 -c 'import time; time.sleep(1); print(42)'\n"),
  type("exit"),
  press("enter"),
];

export async function* measure({ size }) {
  const [desktops, actions] = size === "quick" ? [1, round] : [5, [...round, ...round]];
  await using pool = await startTestDesktops({ MISHAP_MAX_DESKTOPS: String(desktops) });
  const stale = (
    await Promise.all(Array.from({ length: desktops }, () => staleActions(pool, actions)))
  ).flat();
  yield {
    target: "At most 1 stale screenshot in 100 actions",
    measured: [
      `${stale.length} in ${desktops * actions.length}`,
      ...stale.map((action) => JSON.stringify(action)),
    ].join("; "),
    met: stale.length <= 1,
  };
}

/** The panel's clock moves on by itself. */
function withoutClock(png: Buffer) {
  const cover = { create: { width: 200, height: 40, channels: 3, background: "black" } };
  return sharp(png)
    .composite([{ input: cover, gravity: "northeast" }])
    .png()
    .toBuffer();
}

/** The second look owes nothing to settling: it follows a fixed wait. */
async function staleActions(pool, actions) {
  await using lease = await pool.lease();
  const desktop = await Desktop.connect(lease, new AbortController().signal);
  await desktop.settle();
  let before = await withoutClock(await desktop.screenshot());
  const stale = [];
  for (const action of actions) {
    await desktop.perform(action);
    await desktop.settle();
    const shown = await desktop.screenshot();
    await setTimeout(SECOND_LOOK_MS);
    const after = await withoutClock(await desktop.screenshot());
    if (await looksTheSame(before, after))
      throw new Error(`${JSON.stringify(action)} changed nothing on screen`);
    if (!(await looksTheSame(await withoutClock(shown), after))) stale.push(action);
    before = after;
  }
  return stale;
}
