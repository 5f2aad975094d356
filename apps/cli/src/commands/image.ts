import { access, constants, lstat, mkdir, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { errorMessage } from "@mishap/runtime/error-message";
import { shutdownSignal } from "@mishap/runtime/shutdown-signal";
import { parseImageName } from "@mishap/vm-pool/image-archive/image-name";
import { firstImage } from "@mishap/vm-pool/sandbox/sandbox-images";
import { Command } from "commander";
import manifest from "../../../../package.json" with { type: "json" };
import { note, type OutputOptions, printResult } from "../output.ts";
import { BadInput } from "../report-failure.ts";
import { prepareDesktopImage } from "../stack/prepare-machine.ts";

export const image = new Command("image")
  .description("write the desktop as a container image, for a cluster's pods")
  .argument("<file>", "the archive to write; MISHAP_SANDBOX_IMAGE=apps chooses the larger desktop")
  .option(
    "--tag <name>",
    "the image's name; without a tag of its own, it gets Mishap's version",
    "mishap-desktop",
  )
  .action(async (file: string, options: OutputOptions & { tag: string }) => {
    const variant = firstImage(process.env);
    const parsed = parseImageName(options.tag, manifest.version + (variant === "apps" ? "-apps" : ""));
    if (!parsed)
      throw new BadInput(
        `--tag ${options.tag} is not an image's name, such as registry.example.com/team/mishap-desktop:1.0. Its path must be in lower case.`,
      );
    const path = resolve(file);
    await requireWritable(path);

    const root = await prepareDesktopImage(process.env);
    const { writeImageArchive } = await import("@mishap/vm-pool/image-archive/write-image-archive");
    const signal = shutdownSignal();
    note("Writing the archive");
    await writeImageArchive(root, parsed, path, signal).catch((cause) => {
      throw signal.reason ?? new Error(`${path} was not written`, { cause });
    });

    const result = {
      path,
      name: `${parsed.repository}:${parsed.tag}`,
      variant,
      bytes: (await stat(path)).size,
    };
    await printResult(options, result, () => renderNextSteps(result));
  });

/** Asked first, since a build takes minutes. */
async function requireWritable(path: string): Promise<void> {
  try {
    // The finished archive is renamed into place, which would replace a device or a link such as /dev/stdout.
    const existing = await lstat(path).catch(() => undefined);
    if (existing && !existing.isFile()) throw new Error("it is not a regular file");
    await mkdir(dirname(path), { recursive: true });
    await access(dirname(path), constants.W_OK);
  } catch (error) {
    throw new BadInput(`Cannot write ${path}: ${errorMessage(error)}`);
  }
}

function renderNextSteps({ path, name, bytes }: { path: string; name: string; bytes: number }): string {
  const quoted = (word: string): string =>
    /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return [
    `Wrote ${name} to ${path} (${Math.round(bytes / 1e6)} MB). Next, one of:`,
    `  docker load --input ${quoted(path)}`,
    `  kind load image-archive ${quoted(path)}`,
    `  ctr --namespace k8s.io images import ${quoted(path)}`,
    `  skopeo copy oci-archive:${quoted(path)} docker://REGISTRY/REPOSITORY:TAG`,
    "Then name it in the chart's desktops.image.repository and desktops.image.tag.",
  ].join("\n");
}
