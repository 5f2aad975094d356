import { dirname, join } from "node:path";
import { z } from "zod";
import { isFolder } from "../files/list-folder.ts";
import { readJsonFile } from "../files/read-data-file.ts";
import { type Importer, ifReadable } from "../import/importer.ts";
import { domainName } from "./domain.ts";
import { readTaskFiles } from "./osworld-tasks.ts";

const Name = z
  .string()
  .trim()
  .regex(/^(?!\.\.?$)[^/\\\p{Cc}]{1,200}$/u, "expected a name, not a path");
const TaskList = z.record(Name, z.array(Name));

/** A file such as `test_small.json`. Away from its `examples` folder, it names tasks that are imported apart. */
export const osworldTaskList: Importer = {
  description: "an OSWorld task list",
  async recognises(path) {
    if (!/\.json$/i.test(path)) return false;
    const list = await ifReadable(() => readJsonFile(path, z.record(z.string(), z.array(z.string()))));
    return Object.values(list ?? {}).flat().length > 0;
  },
  async read(path, context) {
    const listed = Object.entries(await readJsonFile(path, TaskList)).flatMap(([domain, ids]) =>
      ids.map((id) => ({ domain, id })),
    );
    const root = dirname(path);
    const examples = [join(root, "examples"), join(root, "evaluation_examples", "examples"), root].find(
      (folder) => listed.some(({ domain }) => isFolder(join(folder, domain))),
    );
    const files = examples && listed.map(({ domain, id }) => join(examples, domain, `${id}.json`));
    if (files) return readTaskFiles(files, root, context);
    const cases = new Map(
      listed.map(({ domain, id }) => [id, { id, taskId: id, domain: domainName(domain) }]),
    );
    return { cases: [...cases.values()] };
  },
};
