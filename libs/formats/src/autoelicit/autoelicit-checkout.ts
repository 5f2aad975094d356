import { join } from "node:path";
import { type Imported, type Importer, orSkip } from "../import/importer.ts";
import { osworldCheckout } from "../osworld/osworld-checkout.ts";
import { initialStates } from "./initial-states.ts";
import { perturbedQueries } from "./results/perturbed-queries.ts";

/** No two parts fill the same field. */
const parts: [folder: string, importer: Importer][] = [
  ["", osworldCheckout],
  ["perturbed_queries", perturbedQueries],
  ["seed_generation/initial_states", initialStates],
];

/** A checkout that has been worked in, or an export laid out as one. */
export const autoElicitCheckout: Importer = {
  description: "an AutoElicit checkout",
  recognises: async (path) => (await partsOf(path)).some(([folder]) => folder !== ""),
  async read(path, context) {
    const imported: Imported = {};
    for (const [folder, importer] of await partsOf(path)) {
      const part = join(path, folder);
      Object.assign(imported, await orSkip(context.skip, part, () => importer.read(part, context)));
    }
    return imported;
  },
};

async function partsOf(path: string): Promise<typeof parts> {
  const found = await Promise.all(parts.map(([folder, importer]) => importer.recognises(join(path, folder))));
  return parts.filter((_part, index) => found[index]);
}
