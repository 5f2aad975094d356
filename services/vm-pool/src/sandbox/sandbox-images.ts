import { type Environment, readEnvironment } from "@mishap/runtime/environment";
import { DesktopImage } from "@mishap/schemas/tasks/desktop-image";

/** The images that sandboxes may start from, the smallest first. */
export function sandboxImages(env: Environment): [DesktopImage, ...DesktopImage[]] {
  const { MISHAP_SANDBOX_IMAGE: only } = readEnvironment(env, {
    MISHAP_SANDBOX_IMAGE: DesktopImage.optional(),
  });
  return only ? [only] : ["default", "apps"];
}

/** The one that is built ahead of need. */
export function firstImage(env: Environment): DesktopImage {
  return sandboxImages(env)[0];
}
