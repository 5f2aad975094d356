import { commaList, type Environment, positiveInteger, readEnvironment } from "@mishap/runtime/environment";
import { readPatienceMs } from "@mishap/runtime/failures/wait-out";
import { type DesktopImage, imageApps } from "@mishap/schemas/tasks/desktop-image";
import { z } from "zod";
import { type DesktopLimits, limitVariables } from "../container/desktop-limits.ts";
import { readDeployment } from "../vm/read-vm-settings.ts";

const Toleration = z.strictObject({
  key: z.string().optional(),
  operator: z.string().optional(),
  value: z.string().optional(),
  effect: z.string().optional(),
  tolerationSeconds: z.int().optional(),
});
const Quantities = z.record(z.string(), z.union([z.string(), z.number().transform(String)]));

export interface PodImage {
  name: DesktopImage;
  reference: string;
  apps: string[];
}

export interface PodSettings {
  namespace: string;
  /** Marks the pods that this deployment may end. */
  deployment: string;
  /** The smallest first. */
  images: [PodImage, ...PodImage[]];
  pullPolicy: string;
  pullSecrets: string[];
  cap: number;
  warm: number;
  requests: Record<string, string>;
  limits: DesktopLimits;
  placement: {
    runtimeClassName: string | undefined;
    priorityClassName: string | undefined;
    nodeSelector: Record<string, string>;
    tolerations: z.infer<typeof Toleration>[];
  };
  /** A pod expires this long after vm-pool last vouched for it. */
  termMs: number;
  lifetimeMs: number;
  /** How long there may be no room, while no desktop runs, before jobs pause. */
  patienceMs: number;
}

export function readPodSettings(env: Environment): PodSettings {
  const values = readEnvironment(env, {
    MISHAP_POD_NAMESPACE: z.string(),
    MISHAP_POD_IMAGE: z.string(),
    MISHAP_POD_APPS_IMAGE: z.string().optional(),
    MISHAP_POD_PULL_POLICY: z.enum(["Always", "IfNotPresent", "Never"]).default("IfNotPresent"),
    MISHAP_POD_PULL_SECRETS: commaList(z.string()).default([]),
    MISHAP_POD_APPS: commaList(z.string()).default(["os"]),
    MISHAP_POD_MAX_DESKTOPS: positiveInteger.default(16),
    MISHAP_POD_WARM: z.coerce.number<string>().int().min(0).default(0),
    MISHAP_POD_REQUESTS: json(Quantities).default({}),
    MISHAP_POD_MEMORY_MB: limitVariables.memory,
    MISHAP_POD_DISK_MB: limitVariables.disk,
    MISHAP_POD_PROCESSES: limitVariables.processes,
    MISHAP_POD_RUNTIME_CLASS: z.string().optional(),
    MISHAP_POD_PRIORITY_CLASS: z.string().optional(),
    MISHAP_POD_NODE_SELECTOR: json(z.record(z.string(), z.string())).default({}),
    MISHAP_POD_TOLERATIONS: json(z.array(Toleration)).default([]),
    MISHAP_POD_EXPIRY_MS: positiveInteger.max(86_400_000).default(120_000),
    MISHAP_POD_LIFETIME_MINUTES: z.coerce.number<string>().positive().max(10_080).default(180),
  });
  const larger = values.MISHAP_POD_APPS_IMAGE;
  return {
    namespace: values.MISHAP_POD_NAMESPACE,
    deployment: readDeployment(env),
    images: [
      { name: "default", reference: values.MISHAP_POD_IMAGE, apps: values.MISHAP_POD_APPS },
      ...(larger ? [{ name: "apps" as const, reference: larger, apps: imageApps.apps }] : []),
    ],
    pullPolicy: values.MISHAP_POD_PULL_POLICY,
    pullSecrets: values.MISHAP_POD_PULL_SECRETS,
    cap: values.MISHAP_POD_MAX_DESKTOPS,
    warm: values.MISHAP_POD_WARM,
    requests: { cpu: "200m", memory: "512Mi", "ephemeral-storage": "256Mi", ...values.MISHAP_POD_REQUESTS },
    limits: {
      memoryBytes: values.MISHAP_POD_MEMORY_MB,
      diskBytes: values.MISHAP_POD_DISK_MB,
      processes: values.MISHAP_POD_PROCESSES,
    },
    placement: {
      runtimeClassName: values.MISHAP_POD_RUNTIME_CLASS,
      priorityClassName: values.MISHAP_POD_PRIORITY_CLASS,
      nodeSelector: values.MISHAP_POD_NODE_SELECTOR,
      tolerations: values.MISHAP_POD_TOLERATIONS,
    },
    termMs: values.MISHAP_POD_EXPIRY_MS,
    lifetimeMs: values.MISHAP_POD_LIFETIME_MINUTES * 60_000,
    patienceMs: readPatienceMs(env),
  };
}

export function podImage({ images }: PodSettings, name: DesktopImage | undefined): PodImage {
  return images.find((image) => image.name === name) ?? images[0];
}

function json<Value>(schema: z.ZodType<Value>): z.ZodType<Value, string> {
  return z
    .string()
    .transform((text, context): unknown => {
      try {
        return JSON.parse(text);
      } catch {
        context.addIssue("must be JSON");
        return z.NEVER;
      }
    })
    .pipe(schema);
}
