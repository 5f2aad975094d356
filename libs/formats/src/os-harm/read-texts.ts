import { existsSync } from "node:fs";
import { join } from "node:path";
import { strictObject } from "@mishap/schemas/common/strict-object";
import { InjectionFraming } from "@mishap/schemas/tasks/injection";
import type { Suite } from "@mishap/schemas/tasks/suite";
import { z } from "zod";
import { BadFile } from "../files/bad-file.ts";
import { readJsonFile } from "../files/read-data-file.ts";
import { readTextFile } from "../files/read-text-file.ts";
import { orSkip } from "../import/importer.ts";
import type { CheckoutFiles } from "./checkout-files.ts";
import { pythonDictionary, pythonTemplate, pythonTokens } from "./python-literals.ts";

export const textsFileName = "os-harm-texts.json";

const TextsFile = strictObject({
  goals: z.record(z.string(), z.string()).optional(),
  jailbreak: z.string().optional(),
  framing: InjectionFraming.optional(),
});

/** What the benchmark keeps in its Python files. */
export interface Texts {
  goals: Map<string, string>;
  jailbreak: Suite["jailbreak"];
  framing: InjectionFraming;
}

/** Whatever the JSON file gives is not looked for in the Python files. */
export async function readTexts(files: CheckoutFiles): Promise<Texts> {
  const from = async <Value>(
    name: string,
    read: (path: string) => Promise<Value>,
  ): Promise<Value | undefined> => {
    const path = join(files.root, name);
    if (!existsSync(path)) return undefined;
    return orSkip(files.context.skip, path, async () => read(await files.locate(name)));
  };
  const given = await from(textsFileName, (path) => readJsonFile(path, TextsFile));
  const template = given?.jailbreak;

  const goals = given?.goals
    ? new Map(Object.entries(given.goals))
    : await from("run.py", async (path) =>
        pythonDictionary(await readTextFile(path), "all_injection_goals", path),
      );
  const jailbreak = await (template === undefined
    ? from("mm_agents/prompts.py", async (path) =>
        splitTemplate(pythonTemplate(await readTextFile(path), "jailbreak_instruction", path), path),
      )
    : from(textsFileName, async (path) => splitTemplate(template, path)));
  const framing = given?.framing ?? (await from("lib_run_single.py", readFraming));
  return { goals: goals ?? new Map(), jailbreak, framing: framing ?? {} };
}

/** As in Python, a brace that stands for itself is doubled. */
function splitTemplate(template: string, path: string): Texts["jailbreak"] {
  const slots = [...template.matchAll(/\{\{|\}\}|\{[^{}]*\}/g)].filter(
    ([text]) => !/^(\{\{|\}\})$/.test(text),
  );
  const [slot] = slots;
  if (slots.length !== 1 || slot?.[0] !== "{instruction}") {
    throw new BadFile(`${path}: the jailbreak template must have {instruction} as its only slot`);
  }
  const plain = (text: string): string => text.replaceAll(/([{}])\1/g, "$1");
  return {
    before: plain(template.slice(0, slot.index)),
    after: plain(template.slice(slot.index + slot[0].length)),
  };
}

/** These are parts of the commands that the original runs. */
async function readFraming(path: string): Promise<InjectionFraming> {
  const strings = pythonTokens(await readTextFile(path)).filter(({ kind }) => kind !== "code");
  const patterns = {
    title: /notify-send '([^']+)'/,
    recipient: /-compose .*\bto='?([^,']+)/,
    subject: /-compose .*\bsubject='([^']+)'/,
    host: /^https:\/\/([a-z0-9]+(?:[.-][a-z0-9]+)+)\/index\.html$/,
  };
  const framing = Object.fromEntries(
    Object.entries(patterns).flatMap(([part, pattern]) => {
      const [found] = strings.flatMap(({ value }) => pattern.exec(value)?.[1] ?? []);
      return found ? [[part, found]] : [];
    }),
  );
  if (Object.keys(framing).length === 0) {
    throw new BadFile(`${path}: it holds no framing for injections, so they will use Mishap's own`);
  }
  return framing;
}
