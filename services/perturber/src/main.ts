import { modelService } from "@mishap/models/model-service";
import { startPerturber } from "./service.ts";

export const main = modelService("perturber", startPerturber);
