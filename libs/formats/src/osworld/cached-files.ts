import { posix } from "node:path";
import { setupParameters } from "@mishap/schemas/tasks/setup-step";
import type { Task } from "@mishap/schemas/tasks/task";
import { v5 as uuid5 } from "uuid";
import { z } from "zod";

export interface CachedFile {
  url: string;
  /** Inside the task's own folder of the cache. */
  name: string;
  /** Whether scoring writes something else under the same name, such as the agent's result. */
  overwritten: boolean;
}

const names = z.union([z.string(), z.array(z.string())]).transform((value) => [value].flat());
const FileGetter = z.object({ type: z.string(), path: names.default([]), dest: names });

/** Where OSWorld keeps each file that it fetches for a task. */
export function cachedFiles({ config = [], evaluator }: Task): CachedFile[] {
  const downloads = [...config, ...(evaluator?.postconfig ?? [])]
    .filter(({ type }) => type === "download")
    .flatMap(({ parameters }) => setupParameters.download.parse(parameters).files)
    .map(({ url, path }) => ({
      url,
      name: `${uuid5(Buffer.from(url), uuid5.URL)}_${posix.basename(path)}`,
      overwritten: false,
    }));
  const saved = [evaluator?.result, evaluator?.expected]
    .flat()
    .flatMap((getter) => FileGetter.safeParse(getter).data ?? [])
    .flatMap(({ type, path, dest }) => dest.map((name, index) => ({ type, url: path[index] ?? "", name })));
  const cloudFiles = saved
    .filter(({ type, url }) => type === "cloud_file" && url)
    .map(({ url, name }) => ({
      url,
      name,
      overwritten: saved.some((other) => other.name === name && other.url !== url),
    }));
  return [...downloads, ...cloudFiles];
}
