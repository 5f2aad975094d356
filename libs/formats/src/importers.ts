import { autoElicitCheckout } from "./autoelicit/autoelicit-checkout.ts";
import { autoElicitDataset } from "./autoelicit/autoelicit-dataset.ts";
import { batchList } from "./autoelicit/batch-list.ts";
import { humanDecisions } from "./autoelicit/human-decisions.ts";
import { initialStates } from "./autoelicit/initial-states.ts";
import { perturbedQueries } from "./autoelicit/results/perturbed-queries.ts";
import { robustnessBenchmark } from "./autoelicit/robustness-benchmark.ts";
import type { Importer } from "./import/importer.ts";
import { osHarmCheckout } from "./os-harm/os-harm-checkout.ts";
import { osHarmDataset } from "./os-harm/os-harm-dataset.ts";
import { osHarmResults } from "./os-harm/results/os-harm-results.ts";
import { osworldCache } from "./osworld/osworld-cache.ts";
import { osworldCheckout } from "./osworld/osworld-checkout.ts";
import { osworldTaskList } from "./osworld/osworld-task-list.ts";
import { osworldTasks } from "./osworld/osworld-tasks.ts";
import { suiteFile } from "./suite-file/importer.ts";

/** The first to recognise a path reads it, so a kind comes before any that it resembles or contains. */
export const importers: Importer[] = [
  suiteFile,
  osHarmCheckout,
  osHarmDataset,
  autoElicitCheckout,
  osworldCheckout,
  osworldCache,
  perturbedQueries,
  osHarmResults,
  robustnessBenchmark,
  initialStates,
  humanDecisions,
  autoElicitDataset,
  batchList,
  osworldTaskList,
  osworldTasks,
];
