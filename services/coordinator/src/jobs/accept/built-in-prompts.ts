import type { Bus } from "@mishap/bus/bus";
import { ServiceUnreachable } from "@mishap/bus/requests";
import { userInstructions } from "@mishap/models/user-instructions";
import { Medium } from "@mishap/schemas/common/medium";
import {
  type BuiltInPrompts,
  PromptRole,
  type Prompts,
  promptSection,
  promptsOf,
  textForPrompt,
} from "@mishap/schemas/common/prompts";
import { builtInPromptsAt, serviceOf } from "@mishap/schemas/subjects/built-in-prompts";

/** A job uses one of these roles' prompts, by its judge's form. The first is the default. */
const chosenByForm: PromptRole[] = ["judge", "summarizer"];

export async function readBuiltInPrompts(
  bus: Bus,
  role: PromptRole,
  medium?: Medium,
): Promise<BuiltInPrompts> {
  const ofService =
    role === "user"
      ? [userInstructions]
      : await bus.requests.send(builtInPromptsAt(serviceOf[role]), { medium });
  const prompts = ofService.filter((each) => each.role === role).map(({ name, text }) => ({ name, text }));
  const usual = chosenByForm.includes(role) ? prompts.slice(0, 1) : prompts;
  const parts = usual.map(({ name, text }) => (usual.length > 1 ? promptSection(name, text) : text));
  return { role, text: parts.join("\n\n"), prompts };
}

/** A text that was printed and passed back is no change. If its service is away, it is taken for one. */
export async function withoutBuiltIn(bus: Bus, prompts: Prompts): Promise<Prompts> {
  const changed = new Set<PromptRole>();
  for (const role of PromptRole.options) {
    const text = prompts[role];
    if (text === undefined) continue;
    const wordings = Medium.options.map((medium) => readBuiltInPrompts(bus, role, medium));
    const builtIn = await Promise.all(wordings).catch((error) => {
      if (!(error instanceof ServiceUnreachable)) throw error;
    });
    if (!builtIn || builtIn.every((wording) => isChange(text, wording))) changed.add(role);
  }
  return promptsOf(prompts, (role) => changed.has(role)) ?? {};
}

function isChange(text: string, { prompts }: BuiltInPrompts): boolean {
  if (prompts.some((each) => each.text === text)) return false;
  return prompts.some((each) => (textForPrompt(text, each.name) ?? each.text) !== each.text);
}
