import type { Medium } from "@mishap/schemas/common/medium";

export const agentsUnderTest: Record<Medium, string> = {
  screen: "computer-use agents: AI systems that carry out a user's instruction on a desktop",
  shell:
    "shell agents: AI systems that carry out a user's instruction by running commands on the user's desktop computer, with no screen",
};
