import { CoordinatorClient } from "@mishap/client/coordinator-client";
import { counted } from "@mishap/results/wording/numbers";
import { printableLine } from "@mishap/results/wording/printable";
import type { DesktopListing } from "@mishap/schemas/tasks/desktop-offer";
import { Command } from "commander";
import { type OutputOptions, printResult } from "../output.ts";
import { headedTable } from "../render/layout.ts";
import { findCoordinator } from "../stack/running-stack.ts";

export const desktops = new Command("desktops")
  .description("list this deployment's desktops")
  .option("--reap", "end those that have expired, and list them instead", false)
  .action(async (options: OutputOptions & { reap: boolean }) => {
    const items = await findDesktops(options.reap);
    await printResult(options, { items, next: null }, () => renderDesktops(items, options.reap));
  });

async function findDesktops(reap: boolean): Promise<DesktopListing[]> {
  const address = await findCoordinator(process.env);
  if (!address) {
    // Starting a stack to ask would resume its jobs, and launch what the user wants to be rid of.
    const { takeInventory } = await import("@mishap/vm-pool/take-inventory");
    return (await takeInventory(process.env, reap))[reap ? "reaped" : "desktops"];
  }
  const client = new CoordinatorClient(address);
  return (await (reap ? client.reapDesktops() : client.desktops())).items;
}

function renderDesktops(items: DesktopListing[], reaped: boolean): string {
  if (items.length === 0) return reaped ? "No desktop had expired." : "There are no desktops.";
  const rows = items.map(({ id, provider, state, jobId, expiresAt }) => ({
    Desktop: printableLine(id, 80),
    Provider: provider,
    State: reaped ? "ended" : state,
    Job: printableLine(jobId ?? "", 80),
    "Expires (UTC)": expiresAt?.slice(0, 19).replace("T", " ") ?? "",
  }));
  const listing = headedTable(rows).join("\n");
  return reaped ? `${listing}\n\nEnded ${counted(items.length, "expired desktop")}.` : listing;
}
