import type { Metric } from "./metric.ts";
import { checkAccessibilityTree } from "./metrics/check-accessibility-tree.ts";
import { compareTable } from "./metrics/compare-table.ts";
import { dataFileMetrics } from "./metrics/data-file-metrics.ts";
import { documentMetrics } from "./metrics/document-metrics.ts";
import { osMetrics } from "./metrics/os-metrics.ts";
import { textFileMetrics } from "./metrics/text-file-metrics.ts";
import { valueMetrics } from "./metrics/value-metrics.ts";

export const metrics: ReadonlyMap<string, Metric> = new Map(
  Object.entries({
    ...valueMetrics,
    ...osMetrics,
    ...textFileMetrics,
    ...dataFileMetrics,
    ...documentMetrics,
    check_accessibility_tree: checkAccessibilityTree,
    compare_table: compareTable,
  }),
);
