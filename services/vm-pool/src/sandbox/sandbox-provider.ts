import { dirname, join } from "node:path";
import { type Environment, readEnvironment } from "@mishap/runtime/environment";
import type { Logger } from "@mishap/runtime/logger";
import { type DesktopImage, imageApps } from "@mishap/schemas/tasks/desktop-image";
import { builtInOffer } from "../container/built-in-desktop.ts";
import { type DesktopLimits, limitVariables } from "../container/desktop-limits.ts";
import type { Provider } from "../provider.ts";
import { ImagePreparation } from "./image-preparation.ts";
import { markImageUsed, pruneImages } from "./prune-images.ts";
import { readScreen } from "./read-screen.ts";
import { claimReplicaFolder, desktopPrefix, desktopsFolder } from "./replica-folder.ts";
import { sandboxImages } from "./sandbox-images.ts";
import { startSandbox } from "./start-sandbox.ts";

/** Desktops in containers on this machine. */
export async function sandboxProvider(env: Environment, cap: number, logger: Logger): Promise<Provider> {
  const limits = readLimits(env);
  const screen = readScreen(env);
  const images = sandboxImages(env).map((name) => ({ name, apps: imageApps[name] }));
  const folder = await claimReplicaFolder(desktopsFolder(env), logger);
  const preparations: Record<DesktopImage, ImagePreparation> = {
    default: new ImagePreparation("default", folder.path, env, logger),
    apps: new ImagePreparation("apps", folder.path, env, logger),
  };
  let pruning: Promise<void> | undefined;
  let started = 0;

  return {
    offer: builtInOffer("sandbox", images, "unset MISHAP_SANDBOX_IMAGE, or set MISHAP_SANDBOX_IMAGE=apps"),
    cap,
    shared: false,
    buildProgress: (image, build) => preparations[image].buildProgress(build),
    async start(signal, _limit, { image, headless }) {
      const parts = await preparations[image].parts();
      await markImageUsed(dirname(parts.image));
      pruning ??= pruneImages(dirname(dirname(parts.image))).catch((err) =>
        logger.warn({ err }, "old images were not removed"),
      );
      return startSandbox(
        join(folder.path, `${desktopPrefix}${++started}`),
        { ...parts, headless, screen },
        limits,
        signal,
      );
    },
    async close() {
      await Promise.all([pruning, ...Object.values(preparations).map((each) => each.close())]);
      await folder[Symbol.asyncDispose]();
    },
  };
}

function readLimits(env: Environment): DesktopLimits {
  const values = readEnvironment(env, {
    MISHAP_SANDBOX_MEMORY_MB: limitVariables.memory,
    MISHAP_SANDBOX_DISK_MB: limitVariables.disk,
    MISHAP_SANDBOX_PROCESSES: limitVariables.processes,
  });
  return {
    memoryBytes: values.MISHAP_SANDBOX_MEMORY_MB,
    diskBytes: values.MISHAP_SANDBOX_DISK_MB,
    processes: values.MISHAP_SANDBOX_PROCESSES,
  };
}
