import type { V1Container, V1Pod, V1Volume } from "@kubernetes/client-node";
import { sha256 } from "@mishap/runtime/sha256";
import { builtInDesktop } from "../container/built-in-desktop.ts";
import { mebibyte } from "../container/desktop-limits.ts";
import type { DesktopKind } from "../desktop-kind.ts";
import { type PodSettings, podImage } from "./read-pod-settings.ts";

/** The chart's network policy names these too. */
export const ports = { desktop: 7150, reader: 7151 };
export type ContainerName = keyof typeof ports;
export type PodTokens = Record<ContainerName, string>;

export const marks = {
  deployment: "mishap/deployment",
  image: "mishap/image",
  job: "mishap/job",
  expiry: "mishap/expires-at",
};

const runPython = "exec python3 -B -m";
const commands: Record<ContainerName, string> = {
  // Its /opt/mishap is a copy that the reader makes, since the image's own would be the agent's to change.
  desktop: `until [ -e ready ]; do sleep 0.05; done; ${runPython} mishap_pod.desktop "$0"`,
  reader: `${runPython} mishap_pod.reader "$0"`,
};

/** The pod of one desktop. It passes the `baseline` level of pod security, and mounts nothing of its node's. */
export function desktopPod(
  name: string,
  expiresAt: Date,
  tokens: PodTokens,
  settings: PodSettings,
  { image, headless }: Partial<DesktopKind> = {},
): V1Pod {
  const { limits, requests } = settings;
  const container = (role: ContainerName): V1Container => {
    const told = {
      port: ports[role],
      token_hash: sha256(tokens[role]),
      memory_bytes: limits.memoryBytes,
      disk_bytes: limits.diskBytes,
      processes: limits.processes,
      patience_seconds: Math.ceil(settings.termMs / 1000),
    };
    return {
      name: role,
      image: podImage(settings, image).reference,
      imagePullPolicy: settings.pullPolicy,
      workingDir: "/opt/mishap",
      command: ["/bin/sh", "-c", commands[role], JSON.stringify(told)],
      ports: [{ name: role, containerPort: ports[role] }],
      terminationMessagePolicy: "FallbackToLogsOnError",
    };
  };
  const reader: V1Container = {
    ...container("reader"),
    securityContext: {
      // To read files that their owners have closed, and to parse them in a child that runs as nobody.
      capabilities: { drop: ["ALL"], add: ["DAC_OVERRIDE", "KILL", "SETGID", "SETUID"] },
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
    },
    resources: {
      requests: { cpu: "25m", memory: "64Mi" },
      // Room for all of its own limits at once: two moments' contents, a child, its tool and the scratch volume.
      limits: { memory: "2Gi", "ephemeral-storage": "32Mi" },
    },
    // Its root stands for the clean image, of which /run is no part.
    env: [{ name: "TMPDIR", value: "/run/scratch" }],
    volumeMounts: [
      { name: "session", mountPath: "/run/session" },
      { name: "scratch", mountPath: "/run/scratch" },
    ],
  };
  const desktop: V1Container = {
    ...container("desktop"),
    // Not among its settings, since an older image would refuse to start with one that it does not know.
    ...(headless && { env: [{ name: builtInDesktop.headlessVariable, value: "1" }] }),
    securityContext: { capabilities: { drop: ["ALL"], add: builtInDesktop.capabilities } },
    resources: {
      requests,
      // The reader stops a desktop at its disk limit. The kubelet's is for one that outruns it.
      limits: {
        memory: inMebibytes(limits.memoryBytes),
        "ephemeral-storage": inMebibytes(2 * limits.diskBytes + 256 * mebibyte),
      },
    },
    volumeMounts: [
      { name: "session", mountPath: "/opt/mishap", readOnly: true },
      { name: "run", mountPath: "/run" },
      { name: "shm", mountPath: "/dev/shm" },
    ],
  };
  return {
    metadata: {
      name,
      labels: {
        "app.kubernetes.io/name": "mishap",
        "app.kubernetes.io/component": "desktop",
        [marks.deployment]: settings.deployment,
        [marks.image]: podImage(settings, image).name,
      },
      annotations: {
        [marks.expiry]: expiresAt.toISOString(),
        "kubectl.kubernetes.io/default-container": "desktop",
        // Moving a desktop to pack nodes would cost its episode.
        "cluster-autoscaler.kubernetes.io/safe-to-evict": "false",
        "karpenter.sh/do-not-disrupt": "true",
      },
    },
    spec: {
      ...settings.placement,
      containers: [reader, desktop],
      volumes: [
        inMemory("session", 16),
        inMemory("scratch", 192),
        inMemory("run", 128),
        inMemory("shm", 128),
      ],
      imagePullSecrets: settings.pullSecrets.map((secret) => ({ name: secret })),
      securityContext: { runAsUser: 0, runAsGroup: 0, seccompProfile: { type: "RuntimeDefault" } },
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      hostname: "desktop",
      // Names fail at once, as in the sandbox, and do not wait for a server that the network policy hides.
      dnsPolicy: "None",
      dnsConfig: { nameservers: ["127.0.0.53"] },
      restartPolicy: "Never",
      terminationGracePeriodSeconds: 1,
      activeDeadlineSeconds: Math.ceil(settings.lifetimeMs / 1000),
    },
  };
}

function inMemory(name: string, mebibytes: number): V1Volume {
  return { name, emptyDir: { medium: "Memory", sizeLimit: `${mebibytes}Mi` } };
}

function inMebibytes(bytes: number): string {
  return `${bytes / mebibyte}Mi`;
}
