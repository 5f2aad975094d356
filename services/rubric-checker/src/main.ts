import { modelService } from "@mishap/models/model-service";
import { builtInPrompts, shellPrompts, startRubricChecker } from "./service.ts";

export const main = modelService("rubric-checker", startRubricChecker, builtInPrompts, shellPrompts);
