import { defineConfig } from "vite";

/** `vite build` makes the console, and `vite build --ssr` the renderer of reports. */
export default defineConfig(({ isSsrBuild }) => ({
  // Relative, so that the console also works under an ingress's path.
  base: "./",
  logLevel: "warn",
  define: { "process.env.NODE_ENV": '"production"' },
  ssr: { noExternal: true },
  build: isSsrBuild
    ? {
        outDir: "dist/report",
        copyPublicDir: false,
        rolldownOptions: { input: "src/report/render-report.tsx" },
      }
    : { outDir: "dist/web", assetsInlineLimit: 0 },
}));
