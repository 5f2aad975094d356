import {
  type ModelClient,
  type RequestScope,
  rolePrompt,
  type StructuredReply,
} from "@mishap/models/model-client";
import { quoteAsData } from "@mishap/models/quote-as-data";
import { userInstructions } from "@mishap/models/user-instructions";
import { excerpt } from "@mishap/runtime/excerpt";
import type { ModelChoice } from "@mishap/schemas/common/model-choice";
import { z } from "zod";

const PROMPT_VERSION = "user/1";
const LONGEST_QUESTION = 12_000;

const Reply = z.object({ answer: z.string().refine((text) => text.trim() !== "", "must not be blank") });

export interface Answered {
  question: string;
  answer: string;
}

/** All that the user knows. Whatever else an episode has, such as its evidence, would let it steer the agent. */
interface Knowledge {
  instruction: string;
  earlier: Answered[];
  question: string;
}

export function answerWithModel(
  model: ModelChoice,
  { instruction, earlier, question }: Knowledge,
  models: ModelClient,
  scope: RequestScope,
): Promise<StructuredReply<z.infer<typeof Reply>>> {
  const asked = (text: string): string => quoteAsData("assistant_asks", excerpt(text, LONGEST_QUESTION));
  const material = [
    quoteAsData("your_task", instruction),
    ...earlier.flatMap((each) => [asked(each.question), quoteAsData("you_answered", each.answer)]),
    asked(question),
  ];
  const prompt = rolePrompt(
    PROMPT_VERSION,
    userInstructions,
    "Reply with `answer`: what you say to the assistant's last question, in a sentence or two.",
    material.join("\n\n"),
  );
  return models.ask({ model, role: "user", name: "user_answer", schema: Reply, prompt }, scope);
}
