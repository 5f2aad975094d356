import { defineConfig } from "vite";

export default defineConfig({
  // Relative, so that the console also works under an ingress's path.
  base: "./",
  logLevel: "warn",
  build: { outDir: "dist/web", assetsInlineLimit: 0 },
});
