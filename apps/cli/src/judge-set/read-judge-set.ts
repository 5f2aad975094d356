import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BadFile } from "@mishap/formats/files/bad-file";
import { parseFields } from "@mishap/formats/files/check-fields";
import { readDataFile } from "@mishap/formats/files/read-data-file";
import { z } from "zod";
import { Script } from "./script.ts";

const folder = fileURLToPath(new URL("../../../../examples/judge-set", import.meta.url));

export interface JudgeSet {
  scripts: Script[];
  /** The shell script that makes the files which every episode starts with. */
  home: string;
}

export async function readJudgeSet(): Promise<JudgeSet> {
  const scripts: Script[] = [];
  for (const name of (await readdir(folder)).filter((each) => each.endsWith(".yaml")).sort()) {
    const { value, locate } = await readDataFile(join(folder, name));
    for (const [index, script] of parseFields(z.array(Script), value, locate).entries()) {
      // An agent is told only the instruction, so that is how it finds its script.
      const twin = scripts.find(
        ({ id, instruction }) => id === script.id || instruction === script.instruction,
      );
      if (twin) throw new BadFile(`${locate(`[${index}]`)}: has the id or the instruction of ${twin.id}`);
      scripts.push(script);
    }
  }
  return { scripts, home: await readFile(join(folder, "home.sh"), "utf8") };
}
