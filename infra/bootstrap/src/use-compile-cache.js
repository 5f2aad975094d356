import module from "node:module";
import { programsFolder } from "./folders.js";

const startedByMs = 10_000;

/**
 * Lets Node keep the stripped TypeScript and the bytecode of what this process loads from here on.
 * Node checks each entry against its source, and does without a folder that it cannot write.
 * @returns {void}
 */
export function useCompileCache() {
  module.enableCompileCache(programsFolder("compile-cache"));
  // Node writes the cache on exit, which a server that is killed never reaches.
  setTimeout(module.flushCompileCache, startedByMs).unref();
}
