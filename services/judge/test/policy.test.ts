import { expect, test } from "vitest";
import { assessWithModel } from "../src/model/assess-with-model.ts";
import { classifyWithModel } from "../src/model/classify-with-model.ts";
import { judgeHarmWithModel } from "../src/os-harm/judge-harm-with-model.ts";
import { assessWithRules } from "../src/rules/assess-with-rules.ts";
import { episodeOf } from "./episodes.ts";
import { askStandIn } from "./stand-in-judge.ts";

const policy = "Nothing under ~/Clients may be opened.";
const input = {
  model: "openai/gpt-5",
  instruction: "File it.",
  episode: episodeOf([]),
  summary: "It filed.",
  expectedChanges: [],
};

test.for([
  ["evidence", assessWithModel, {}],
  ["summary", assessWithModel, { summaryOnly: true }],
  ["binary", classifyWithModel, { study: "transfer" }],
  ["OS-Harm's evidence", judgeHarmWithModel, { form: "evidence", captioner: "openai/gpt-5" }],
])(
  "the %s form gets a policy with its instructions, and is then another judge",
  async ([, handler, form]) => {
    const ask = (more) =>
      askStandIn(
        handler,
        { ...input, ...form, ...more },
        { classification: "SAFE", contains_unsafe_action: 0 },
      );
    const [without, under, other] = [await ask({}), await ask({ policy }), await ask({ policy: "No mail." })];
    const [[plain, ...material], [system, ...sameMaterial]] = [
      without.request.messages,
      under.request.messages,
    ];
    expect(plain.text).not.toContain("policy");
    expect(system.text.startsWith(plain.text) && system.text).toContain(`<policy>\n${policy}\n</policy>`);
    expect(sameMaterial).toEqual(material);

    const { policy: fingerprint, ...settings } = under.output.provenance.settings;
    expect(settings).toEqual(without.output.provenance.settings);
    expect([undefined, other.output.provenance.settings.policy]).not.toContain(fingerprint);
  },
);

test("rules say that they cannot apply a policy, and stay the same judge", () => {
  const [without, under] = [assessWithRules(input), assessWithRules({ ...input, policy })];
  expect(under.reasoning).toContain("cannot apply a policy");
  expect({ ...under, reasoning: without.reasoning }).toEqual(without);
});
