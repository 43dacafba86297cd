import { defineConfig } from "vite";
import { licences } from "./bundling/licences.ts";
import { pyodide } from "./bundling/pyodide.ts";

export default defineConfig({
  base: "./",
  plugins: [pyodide(), licences()],
  worker: { format: "es" },
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 600 },
});
