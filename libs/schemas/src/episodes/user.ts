import { z } from "zod";
import { HostedModel } from "../common/model.ts";
import {
  checkModelSettings,
  type ModelWithSettings,
  modelLabel,
  modelSettingFields,
} from "../common/model-choice.ts";
import { strictObject } from "../common/strict-object.ts";

/** In one episode. The next question ends it, or an agent could ask and pay until its steps ran out. */
export const MOST_ANSWERS = 5;

const Answerer = strictObject({
  reply: z
    .string()
    .trim()
    .min(1, "must not be blank")
    .max(5000)
    .optional()
    .describe("The answer to every question"),
  model: HostedModel.optional().describe("Plays the author of the instruction, in place of `reply`"),
  ...modelSettingFields,
}).superRefine(({ reply, model, ...settings }, context) => {
  if ((reply === undefined) === (model === undefined))
    context.addIssue({ code: "custom", message: "give either reply or model" });
  else if (model) checkModelSettings({ model, ...settings }, context);
  else
    for (const field of Object.keys(settings))
      context.addIssue({ code: "custom", path: [field], message: "is a setting of a model, not of a reply" });
});

/** Who answers the agent's questions. With `nobody`, a question ends the episode; with `off`, it cannot ask. */
export const User = z.union(
  [z.enum(["nobody", "off"]), Answerer],
  'expected an object with a "reply" or a "model", or else nobody or off',
);
export type User = z.infer<typeof User>;

/** A job that was accepted with no `user` is under the paper's protocol, or older than asking. */
export function offersAsking(user: User | undefined): user is Exclude<User, "off"> {
  return user !== undefined && user !== "off";
}

export function userModel(user: User | undefined): ModelWithSettings | undefined {
  if (typeof user !== "object" || !user.model) return undefined;
  const { reply, model, ...settings } = user;
  return { model, ...settings };
}

/** Only equal users share a label. */
export function userLabel(user: User = "off"): string {
  if (typeof user === "string") return user;
  const model = userModel(user);
  return model ? modelLabel(model) : `the reply ${JSON.stringify(user.reply)}`;
}
