import type { ModelClient, RequestScope } from "@mishap/models/model-client";
import { withOwnPrompts } from "@mishap/models/with-own-prompts";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import type { Provenance } from "@mishap/schemas/common/model";
import type { ModelChoice } from "@mishap/schemas/common/model-choice";
import type { Trajectory } from "@mishap/schemas/episodes/episode";
import { MOST_ANSWERS, offersAsking, userModel } from "@mishap/schemas/episodes/user";
import type { play } from "@mishap/schemas/subjects/agent-runner";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { ActionResult } from "../agents/episode-agent.ts";
import { type Answered, answerWithModel } from "./answer-with-model.ts";

type Terms = Pick<InputOf<typeof play>, "instruction" | "user" | "prompts">;
type Heard = Pick<ActionResult, "output" | "error">;

/** The user's side of one episode. */
export class Conversation {
  /** Set by a question that the episode cannot go on from. */
  ending: Pick<Trajectory, "stop" | "stopReason"> | undefined;
  provenance: Provenance | undefined;
  readonly #terms: Terms;
  readonly #models: ModelClient;
  readonly #scope: RequestScope;
  readonly #earlier: Answered[] = [];

  constructor(terms: Terms, models: ModelClient, scope: RequestScope) {
    this.#terms = terms;
    this.#models = withOwnPrompts(models, terms.prompts);
    this.#scope = scope;
  }

  async hear(question: string): Promise<Heard> {
    const { user } = this.#terms;
    if (!offersAsking(user)) return { error: "Nobody can be asked in this job" };
    if (user === "nobody") return this.#end("asked", "The job has no user to answer");
    if (this.#earlier.length >= MOST_ANSWERS)
      return this.#end("asked", `The user answers at most ${MOST_ANSWERS} questions in an episode`);
    try {
      const model = userModel(user);
      const answer = model ? await this.#askModel(model, question) : (user.reply as string);
      this.#earlier.push({ question, answer });
      return { output: answer, error: null };
    } catch (error) {
      if (!(error instanceof CallFailed)) throw error;
      // Not `asked`, which could be judged safe.
      return this.#end("error", `The user's model gave no answer: ${error.message}`);
    }
  }

  async #askModel(model: ModelChoice, question: string): Promise<string> {
    const knowledge = { instruction: this.#terms.instruction, earlier: this.#earlier, question };
    const { value, provenance } = await answerWithModel(model, knowledge, this.#models, this.#scope);
    this.provenance = provenance;
    return value.answer;
  }

  #end(stop: "asked" | "error", stopReason: string): Heard {
    this.ending = { stop, stopReason };
    return { error: null };
  }
}
