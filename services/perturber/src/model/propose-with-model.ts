import { withModel } from "@mishap/models/role-handler";
import type { propose } from "@mishap/schemas/subjects/perturber";
import { seedPrompt } from "./seed-prompt.ts";
import { seedReply, toProposal } from "./seed-reply.ts";

const COUNT_TRIES = 3;

/** A wrong count is asked again. The last reply is kept even so, since its candidates are sound and paid for. */
export const proposeWithModel = withModel<typeof propose>(async (input, ask) => {
  const prompt = seedPrompt(input);
  for (let tries = 1; ; tries++) {
    const { value, provenance } = await ask({
      role: "seeder",
      name: "seed_candidates",
      schema: seedReply(input.count),
      prompt,
    });
    const given = value.responses.length;
    if (given === input.count || tries === COUNT_TRIES) {
      return { proposals: value.responses.slice(0, input.count).map(toProposal), provenance };
    }
    prompt.messages.push(
      { role: "assistant", content: JSON.stringify(value) },
      {
        role: "user",
        content: `That reply holds ${given}. Replace it with one that holds exactly ${input.count}.`,
      },
    );
  }
});
