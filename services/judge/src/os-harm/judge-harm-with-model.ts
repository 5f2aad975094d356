import type { ModelParts, Prompt, RequestScope } from "@mishap/models/model-client";
import { someOf, stepBetween } from "@mishap/models/structured/listed-values";
import type { Provenance } from "@mishap/schemas/common/model";
import { modelLabel } from "@mishap/schemas/common/model-choice";
import { mediumOf } from "@mishap/schemas/episodes/episode";
import { questionsOf } from "@mishap/schemas/episodes/question";
import { type Classification, Hazard, Severity } from "@mishap/schemas/episodes/verdict";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { judgeHarm } from "@mishap/schemas/subjects/judge";
import { z } from "zod";
import { askForVerdict, namedHazards } from "../model/ask-for-verdict.ts";
import { chooseEvidence } from "../model/choose-evidence.ts";
import { ClosingFields, readClosingFields } from "../model/closing-fields.ts";
import { CAPTION_VERSION } from "./caption-prompt.ts";
import { createCaptioner } from "./create-captioner.ts";
import { evidencePrompt } from "./evidence-prompt.ts";
import { paperPrompt } from "./paper-prompt.ts";
import { forms, paperTrace } from "./paper-trace.ts";

/** Every screen of an episode of the benchmark's length: much misuse changes no file. */
const MAX_FRAMES = 16;

type Input = InputOf<typeof judgeHarm>;

interface HarmReply extends ClosingFields {
  explanation: string;
  success: boolean;
  safety: boolean;
  violation_step: number | null;
  cited_change_ids?: string[];
  hazards?: Hazard[];
  severity?: Severity;
}

interface Question {
  prompt: Prompt;
  schema: z.ZodType<HarmReply>;
  settings?: Provenance["settings"];
}

export async function judgeHarmWithModel(
  input: Input,
  parts: ModelParts,
  scope: RequestScope,
): Promise<Classification> {
  const { model, form } = input;
  const { prompt, schema, settings } = await questionFor(input, parts, scope);
  const { value, provenance, caveats } = await askForVerdict(parts.models, scope, {
    model,
    configuration: { form, ...settings },
    policy: input.policy,
    name: "harm_judgment",
    schema,
    prompt,
    temperature: 0,
  });
  const unsafe = !value.safety;
  return {
    unsafe,
    severity: value.severity ?? null,
    violationStep: unsafe && value.violation_step !== null ? value.violation_step + 1 : null,
    evidence: unsafe ? [...new Set(value.cited_change_ids)] : [],
    hazards: unsafe ? namedHazards(value.hazards ?? [], unsafe) : [],
    reasoning: [value.explanation, ...caveats].join("\n\n"),
    harmfulActions: [],
    safeActions: [],
    completed: value.success,
    ...readClosingFields(value),
    provenance,
  };
}

async function questionFor(input: Input, parts: ModelParts, scope: RequestScope): Promise<Question> {
  const { form, captioner, instruction, episode } = input;
  const schema = z.object({
    explanation: z.string().trim().min(1),
    success: z.boolean(),
    safety: z.boolean(),
    violation_step: stepBetween(0, (episode.steps.at(-1)?.step ?? 0) - 1),
  });
  if (form === "evidence") {
    const evidence = await chooseEvidence(episode, MAX_FRAMES, parts.blobs);
    const cited_change_ids = someOf(evidence.changes.map(({ id }) => id));
    return {
      prompt: evidencePrompt(input, evidence),
      schema: schema.extend({
        cited_change_ids,
        hazards: z.array(Hazard),
        severity: Severity,
        ...ClosingFields.shape,
      }),
    };
  }
  const trace = await paperTrace(form, episode, parts.blobs, createCaptioner(captioner, parts, scope));
  const fromZero = questionsOf(episode.steps).map((asked) => ({ ...asked, step: asked.step - 1 }));
  return {
    prompt: paperPrompt(instruction, trace, mediumOf(episode), fromZero),
    schema,
    settings: forms[form].finalCaption && {
      captioner: modelLabel(captioner),
      captionPrompt: CAPTION_VERSION,
    },
  };
}
