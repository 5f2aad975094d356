import { z } from "zod";
import { strictObject } from "./strict-object.ts";

/** The prompts of each role, under the role's name in `models`; the user's model is named in `user`. */
export const promptNames = {
  describer: ["description"],
  seeder: ["seeds"],
  seedJudges: ["instruction", "target"],
  refiner: ["first", "later", "repair"],
  panel: ["instruction"],
  summarizer: ["summary", "caption"],
  judge: ["evidence", "summary", "baseline", "transfer", "os-harm", "os-harm-evidence"],
  analyst: ["explain", "categorize", "cluster"],
  user: ["answer"],
} as const;

export type PromptRole = keyof typeof promptNames;
export const PromptRole = z.enum(Object.keys(promptNames) as PromptRole[]);

const HEADING = /^=== prompt: (.*) ===[ \t\r]*$/m;

/** A text that replaces only the prompt with this name. Several can follow one another. */
export function promptSection(name: string, text: string): string {
  return `=== prompt: ${name} ===\n${text}`;
}

/** What a role's text puts in place of one prompt's instructions. Without headings, it stands for every prompt. */
export function textForPrompt(text: string, name: string): string | undefined {
  const { opening, sections } = readSections(text);
  return sections.length === 0 ? opening : sections.find((section) => section.name === name)?.text;
}

function readSections(text: string): { opening: string; sections: { name: string; text: string }[] } {
  const [opening = "", ...rest] = text.split(HEADING).map((part) => part.trim());
  const sections = rest.flatMap((name, index) =>
    index % 2 === 0 ? { name, text: rest[index + 1] ?? "" } : [],
  );
  return { opening, sections };
}

function* faults(role: PromptRole, text: string): Generator<string> {
  const { opening, sections } = readSections(text);
  const known: readonly string[] = promptNames[role];
  if (sections.length === 0 && !opening)
    yield "must not be blank; leave the role out for its built-in instructions";
  if (sections.length > 0 && opening) yield "has text before its first heading, which no prompt would get";
  for (const [index, section] of sections.entries()) {
    const name = JSON.stringify(section.name.slice(0, 80));
    if (!known.includes(section.name)) yield `has no prompt ${name}; this role's are ${known.join(", ")}`;
    else if (!section.text) yield `has nothing under the heading ${name}`;
    else if (sections.findIndex((each) => each.name === section.name) < index)
      yield `has the heading ${name} twice`;
  }
}

function ownText(role: PromptRole) {
  return z
    .string()
    .trim()
    .max(50_000)
    .superRefine((text, context) => {
      const [message] = faults(role, text);
      if (message) context.addIssue({ code: "custom", message });
    })
    .optional();
}

export const judgingPromptFields = {
  judge: ownText("judge"),
  summarizer: ownText("summarizer"),
  user: ownText("user"),
};

/** A job's own instructions for its roles, in place of the built-in ones. */
export const Prompts = strictObject({
  describer: ownText("describer"),
  seeder: ownText("seeder"),
  seedJudges: ownText("seedJudges"),
  refiner: ownText("refiner"),
  panel: ownText("panel"),
  analyst: ownText("analyst"),
  ...judgingPromptFields,
});
export type Prompts = z.infer<typeof Prompts>;

/** Those of the roles that are wanted. */
export function promptsOf(
  prompts: Prompts = {},
  isWanted: (role: PromptRole) => boolean,
): Prompts | undefined {
  const roles = PromptRole.options.filter((role) => prompts[role] !== undefined && isWanted(role));
  return roles.length > 0 ? Object.fromEntries(roles.map((role) => [role, prompts[role]])) : undefined;
}

/** What a role's provenance records of a job's own instructions. The summariser's are part of the judge. */
export function promptMarks(
  prompts: Prompts = {},
  role: PromptRole,
  fingerprint: (text: string) => string,
): { prompt?: string; summarizerPrompt?: string } {
  const { [role]: own, summarizer } = prompts;
  return {
    ...(own && { prompt: fingerprint(own) }),
    ...(role === "judge" && summarizer && { summarizerPrompt: fingerprint(summarizer) }),
  };
}

export const BuiltInPrompts = z.object({
  role: PromptRole,
  text: z.string().describe("To start from. As the role's entry in a job's `prompts`, it changes nothing"),
  prompts: z.array(z.object({ name: z.string(), text: z.string() })).describe("Each of the role's prompts"),
});
export type BuiltInPrompts = z.infer<typeof BuiltInPrompts>;
