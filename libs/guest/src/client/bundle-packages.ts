import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { asArguments, python } from "./guest-programs.ts";

const importer = `
import base64, importlib.util, json, sys, zlib
sources = json.loads(zlib.decompress(base64.b64decode(sys.stdin.read())))
class Importer:
    def find_spec(self, name, *_):
        for path in (name.replace(".", "/") + end for end in (".py", "/__init__.py")):
            if path in sources:
                return importlib.util.spec_from_loader(name, self, origin=path, is_package="__init__" in path)
    def create_module(self, spec): pass
    def exec_module(self, module):
        exec(compile(sources[module.__spec__.origin], module.__spec__.origin, "exec"), vars(module))
sys.meta_path.insert(0, Importer())`;

/**
 * A command that runs `statement` in a guest on which no file may be left, where it can import whole Python
 * packages by their folders' names. They arrive on standard input, so that `ps` does not show them.
 */
export function bundlePackages(folders: URL[], statement: string): string[] {
  const sources = folders.map((url) => fileURLToPath(url)).flatMap(sourcesIn);
  const packed = deflateSync(JSON.stringify(Object.fromEntries(sources)));
  const feed = `printf %s "$@" | ${python.join(" ")} "$0"`;
  return ["sh", "-c", feed, `${importer}\n${statement}`, ...asArguments(packed)];
}

function sourcesIn(folder: string): [string, string][] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".py"))
    .map((path) => [join(basename(folder), path), readFileSync(join(folder, path), "utf8")]);
}
