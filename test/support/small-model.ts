import { execFile } from "node:child_process";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { programsFolder } from "@mishap/bootstrap/folders";
import { installOnce } from "@mishap/bootstrap/install-once";
import { sha256 } from "@mishap/runtime/sha256";
import { llamaGguf } from "./llama-gguf.ts";

/** Both are Apache-2.0. */
const models = {
  // 270 MB. Its chat template has no place for tools.
  chat: {
    repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
    revision: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    checksums: {
      "config.json": "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
      "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
      "tokenizer_config.json": "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
      "model.safetensors": "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
    },
  },
  // 710 MB.
  tools: {
    repository: "ibm-granite/granite-4.0-350m",
    revision: "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2",
    checksums: {
      "config.json": "089690e22b9eafadcdd385afa5b6f3ea2446674ff5398c71df23be059d7c795d",
      "tokenizer.json": "e2bad66439538cb4d5a7580680932432ed9ece9d3b8577e675512bdf11599253",
      "chat_template.jinja": "9524df67b77a7b25a2dfee898f75b316a157eb9d855b51e32aeac79d7c8a83ce",
      "model.safetensors": "21bc1ccaf0eb6a8a503addd93cb7422df71129de0a641a5525e4a665813b6dfc",
    },
  },
};

/** The path of a real model that is trained for this, in GGUF. Its makers' weights are fetched once. */
export async function smallModel(skill: keyof typeof models = "chat"): Promise<string> {
  const { repository, revision, checksums } = models[skill];
  const folder = programsFolder(`${basename(repository)}-${revision.slice(0, 8)}`);
  const [whole, quantized] = [join(folder, "f32.gguf"), join(folder, "q8_0.gguf")];
  await installOnce(folder, `Getting ${repository}`, async () => {
    const downloads = Object.entries(checksums).map(async ([name, checksum]) => [
      name,
      await download(`https://huggingface.co/${repository}/resolve/${revision}/${name}`, checksum),
    ]);
    const files = Object.fromEntries(await Promise.all(downloads));
    await mkdir(folder, { recursive: true });
    await writeFile(whole, llamaGguf(files));
    await promisify(execFile)("llama-quantize", [whole, quantized, "Q8_0"]);
    await rm(whole);
  });
  return quantized;
}

async function download(url: string, checksum: string): Promise<Buffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const bytes = Buffer.from(await response.arrayBuffer());
  if (sha256(bytes) !== checksum) throw new Error(`${url} does not have the SHA-256 ${checksum}`);
  return bytes;
}
