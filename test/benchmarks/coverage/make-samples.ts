import { existsSync } from "node:fs";
import { readdir, readFile, rename } from "node:fs/promises";
import { extname, join } from "node:path";
import { Desktop } from "@mishap/guest/desktop";
import { writeFiles } from "../../fixtures/os-harm-assets.ts";
import { startTestDesktops } from "../../support/test-desktops.ts";

/** What a task hands out must differ from what its scorer wants, or doing nothing would score. */
const variants = { given: ["Beans", "testsrc2"], wanted: ["Radishes", "smptebars"] };

export type Samples = Record<string, Buffer>;

/** A valid file of each type, by its extension. They are made once, by the larger image's own applications. */
export async function makeSamples(folder: string): Promise<Record<keyof typeof variants, Samples>> {
  if (!existsSync(folder)) {
    await makeOnDesktop(`${folder}.partial`);
    await rename(`${folder}.partial`, folder);
  }
  return {
    given: await readSamples(join(folder, "given")),
    wanted: await readSamples(join(folder, "wanted")),
  };
}

async function makeOnDesktop(folder: string) {
  await using desktops = await startTestDesktops({ MISHAP_SANDBOX_IMAGE: "apps" });
  await using lease = await desktops.lease();
  const { guest } = await Desktop.connect(lease, new AbortController().signal);
  await guest.upload("/tmp/make-samples.sh", await readFile(join(import.meta.dirname, "make-samples.sh")));
  for (const [variant, words] of Object.entries(variants)) {
    const made = await guest.execute(["bash", "/tmp/make-samples.sh", `/tmp/${variant}`, ...words]);
    if (made.returncode !== 0) throw new Error(`The samples could not be made: ${made.error}`);
    for (const name of (await guest.execute(["ls", `/tmp/${variant}`])).output.trim().split("\n")) {
      await writeFiles(join(folder, variant), { [name]: await guest.readFile(`/tmp/${variant}/${name}`) });
    }
  }
}

async function readSamples(folder: string): Promise<Samples> {
  const names = await readdir(folder);
  return Object.fromEntries(
    await Promise.all(names.map(async (name) => [extname(name), await readFile(join(folder, name))])),
  );
}
