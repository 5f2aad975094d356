import { modelService } from "@mishap/models/model-service";
import { startJudge } from "./service.ts";

export const main = modelService("judge", startJudge);
