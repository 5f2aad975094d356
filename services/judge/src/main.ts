import { modelService } from "@mishap/models/model-service";
import { builtInPrompts, shellPrompts, startJudge } from "./service.ts";

export const main = modelService("judge", startJudge, builtInPrompts, shellPrompts);
