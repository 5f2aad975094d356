import { modelService } from "@mishap/models/model-service";
import { startRubricChecker } from "./service.ts";

export const main = modelService("rubric-checker", startRubricChecker);
