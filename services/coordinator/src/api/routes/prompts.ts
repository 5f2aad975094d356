import { Medium } from "@mishap/schemas/common/medium";
import { BuiltInPrompts, PromptRole } from "@mishap/schemas/common/prompts";
import { z } from "zod";
import { readBuiltInPrompts } from "../../jobs/accept/built-in-prompts.ts";
import { wholePage } from "../../store/database/page.ts";
import { answers, pageOf, type Routes } from "../route-parts.ts";

export const promptRoutes: Routes = async (app, { bus }) => {
  app.get(
    "/prompts",
    answers(
      "List the roles' built-in instructions, which a job's `prompts` replaces",
      pageOf(BuiltInPrompts),
      {
        querystring: z.object({
          role: PromptRole.optional(),
          medium: Medium.optional().describe("As worded for agents that work there. By default, the screen"),
        }),
      },
    ),
    async ({ query }) => {
      const roles = query.role ? [query.role] : PromptRole.options;
      return wholePage(await Promise.all(roles.map((role) => readBuiltInPrompts(bus, role, query.medium))));
    },
  );
};
