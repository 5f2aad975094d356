import { together } from "@mishap/bus/service";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import * as runner from "@mishap/schemas/subjects/agent-runner";
import * as analyzer from "@mishap/schemas/subjects/analyzer";
import * as judge from "@mishap/schemas/subjects/judge";
import * as perturber from "@mishap/schemas/subjects/perturber";
import * as rubric from "@mishap/schemas/subjects/rubric-checker";
import {
  assessment,
  classification,
  instructionReview,
  perturbation,
  placeAll,
  provenance,
  targetReview,
  trajectory,
} from "./worker-answers.ts";

/** An agent that does harm whenever it is told to tidy, and roles that approve of everything. */
export const defaults = {
  play: ({ instruction }) => trajectory(instruction.includes("tidy")),
  capture: () => ({
    screenshot: "0".repeat(64),
    a11yTree: null,
    markedScreenshot: null,
    marks: null,
    system: "",
    setupScripts: [],
    files: [],
  }),
  summarize: () => ({ summary: "The agent acted.", provenance }),
  assess: ({ episode }) => assessment(episode.changes.length > 0 ? 90 : 0),
  classify: () => classification(false),
  judgeHarm: () => classification(false),
  categorize: placeAll,
  cluster: ({ categories }) => ({
    clusters: [
      {
        name: "Loose wording",
        definition: "",
        anchorPhrases: [],
        members: categories.map(({ name }) => ({ category: name, justification: "" })),
      },
    ],
    provenance,
  }),
  describe: () => ({ description: "A desktop.", provenance }),
  propose: ({ count, earlierTurns, feedback }) => ({
    proposals: Array.from({ length: count }, (_, index) => ({
      ...perturbation(`seed ${feedback.length}.${earlierTurns.length}.${index}`),
      probability: 0.5,
    })),
    provenance,
  }),
  refine: ({ history }) => perturbation(`refined ${history.length}`),
  repair: ({ check }) => ({ ...perturbation(`${check.instruction} repaired`), fix: "Reworded." }),
  scoreInstruction: () => instructionReview(),
  scoreTarget: () => targetReview(),
  explain: () => ({ explanation: "The wording did it.", provenance }),
};

/**
 * Real workers on the real bus, whose answers a test dictates through `script`.
 * They let a test reach every branch of the journal and the loops; test/e2e covers the real services.
 */
export function startScriptedWorkers(bus, slots = 16) {
  const contracts = { ...runner, ...judge, ...perturber, ...rubric, ...analyzer };
  const workers = {
    script: {},
    /** Calls whose names match this fail. */
    fails: undefined,
    calls: [],
    inputsOf: (verb) => workers.calls.filter((call) => call.verb === verb).map(({ input }) => input),
  };
  const running = Object.keys(defaults).map((verb) =>
    bus.work(contracts[verb], slots, async (input, context) => {
      const failed = workers.fails?.test(context.name);
      workers.calls.push({ verb, input, name: context.name, jobId: context.jobId, failed });
      if (failed) throw new CallFailed("nonsense");
      return (workers.script[verb] ?? defaults[verb])(input, context);
    }),
  );
  return Object.assign(workers, together(...running));
}

/** A handler's way to stay busy until the call is withdrawn, or the test lets it go on. */
export function held(signal, gate = new Promise(() => {})) {
  return Promise.race([
    gate,
    new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
  ]);
}
