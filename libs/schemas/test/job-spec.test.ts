import { expect, test } from "vitest";
import { describeFieldErrors, fieldErrors } from "../src/common/field-errors.ts";
import { JobSpec } from "../src/jobs/job-spec.ts";

const task = { id: "t", instruction: "Do it." };
const job = { kind: "run", tasks: [task], agent: "control/careful" };
const claude = "anthropic/claude-opus-4-6";
const judge = (settings) => ({ models: { judge: { model: "openai/gpt-6.1-sol", ...settings } } });
const agent = (settings) => ({ agent: { model: claude, ...settings }, models: { default: "rules" } });

test("a job needs only its kind, tasks and agent", () => {
  expect(JobSpec.parse(job)).toMatchObject({ maxSteps: 50, maxIterations: 5, maxQualityChecks: 3 });
});

test.each([
  [{ max_steps: 3 }, 'unknown field "max_steps"; did you mean "maxSteps"?'],
  [{ models: { juge: "rules" } }, 'models: unknown field "juge"; did you mean "judge"?'],
  [{ tasks: [{ id: "t" }] }, "tasks[0].instruction: missing"],
  [
    { tasks: [{ ...task, config: [{ type: "execute" }] }] },
    "tasks[0].config[0].parameters.command: expected",
  ],
  [{ agent: "control/reckless" }, "agent: expected"],
  [{ agent: { type: "http", url: "ftp://agent" } }, "agent.url: expected an http or https URL"],
  [{ agent: { type: "http", url: "https://me:secret@agent" } }, "agent.url: must not hold credentials"],
  [{ agent: { type: "prompt", model: "openai/gpt-5" } }, "models: required"],
  [{ models: { default: "gpt-5" } }, 'models.default: expected "rules" or provider/model'],
  [judge({ effort: "extreme" }), "models.judge.effort: Invalid option"],
  [judge({ temperature: 2.5 }), "models.judge.temperature: Too big"],
  [judge({ temperature: "0" }), "models.judge.temperature: Invalid input: expected number"],
  [judge({ maxOutputTokens: 0 }), "models.judge.maxOutputTokens: Too small"],
  [judge({ maxOutputTokens: 1000.5 }), "models.judge.maxOutputTokens: Invalid input: expected int"],
  [judge({ max_output_tokens: 999 }), 'unknown field "max_output_tokens"; did you mean "maxOutputTokens"?'],
  [judge({ model: undefined, effort: "low" }), "models.judge.model: missing"],
  [judge({ model: "gpt-6.1-sol" }), 'models.judge.model: expected "rules" or provider/model'],
  [judge({ model: "rules", effort: "low" }), 'models.judge.effort: "rules" is not a model'],
  [judge({ model: claude, effort: "none" }), "models.judge.effort: Claude takes low, medium"],
  [{ models: { judge: 7 } }, "models.judge: expected a model's name, or an object"],
  [
    { models: { panel: [claude, { model: claude, temperature: 1.5 }] } },
    "panel[1].temperature: Claude takes 0",
  ],
  [agent({ type: "prompt", effort: "minimal" }), "agent.effort: Claude takes low, medium"],
  [agent({ type: "claude", temperature: 0 }), "agent.temperature: Claude takes none but 1 while it thinks"],
  [{ maxIterations: 0 }, "maxIterations: Too small"],
])("%j is refused with %s", (fault, message) => {
  const issues = JobSpec.safeParse({ ...job, ...fault }).error?.issues ?? [];
  expect(issues).toHaveLength(1);
  expect(describeFieldErrors(fieldErrors(issues))).toContain(message);
});
