import { useCompileCache } from "./use-compile-cache.js";

useCompileCache();
await import(new URL("../../../apps/cli/src/main.ts", import.meta.url).href);
