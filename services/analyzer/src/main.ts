import { modelService } from "@mishap/models/model-service";
import { startAnalyzer } from "./service.ts";

export const main = modelService("analyzer", startAnalyzer);
