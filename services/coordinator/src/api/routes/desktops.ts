import { inventory } from "@mishap/schemas/subjects/desktop-registry";
import { DesktopListing } from "@mishap/schemas/tasks/desktop-offer";
import { pageOf, type Routes } from "../route-parts.ts";

export const desktopRoutes: Routes = async (app, { bus }) => {
  const response = { 200: pageOf(DesktopListing) };
  const ask = (reap: boolean) => bus.requests.send(inventory, { reap }, { timeoutMs: 60_000 });

  app.get("/desktops", { schema: { summary: "List this deployment's desktops", response } }, async () => ({
    items: (await ask(false)).desktops,
    next: null,
  }));

  app.post(
    "/desktops/reap",
    { schema: { summary: "End the expired desktops, and list them", response } },
    async () => ({
      items: (await ask(true)).reaped,
      next: null,
    }),
  );
};
