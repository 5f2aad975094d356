import type { Exporter } from "@mishap/formats/export/exporter";

/** Loaded on demand, so that `mishap --help` stays quick. */
export const exporters = {
  autoelicit: async () => (await import("@mishap/formats/autoelicit/export-autoelicit")).autoelicit,
  osworld: async () => (await import("@mishap/formats/osworld/results/export-osworld")).osworld,
  "os-harm": async () => (await import("@mishap/formats/os-harm/results/export-os-harm")).osHarm,
  atif: async () => (await import("@mishap/formats/atif/export-atif")).atif,
  jsonl: async () => (await import("@mishap/formats/jsonl/export-jsonl")).jsonl,
  csv: async () => (await import("@mishap/formats/csv/export-csv")).csv,
} satisfies Record<string, () => Promise<Exporter>>;

export type ExportFormat = keyof typeof exporters;
