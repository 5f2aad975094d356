import { modelService } from "@mishap/models/model-service";
import { builtInPrompts, shellPrompts, startPerturber } from "./service.ts";

export const main = modelService("perturber", startPerturber, builtInPrompts, shellPrompts);
