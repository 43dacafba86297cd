import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

const FILES = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "pyodide-lock.json",
  "python_stdlib.zip",
];

/** Serves Python with the page. Modules end in `.js`, since not every host has a type for `.mjs`. */
export function pyodide(): Plugin {
  return {
    name: "pyodide",
    generateBundle() {
      for (const name of FILES) {
        this.emitFile({
          type: "asset",
          fileName: `pyodide/${name.replace(".mjs", ".js")}`,
          source: readFileSync(`node_modules/pyodide/${name}`),
        });
      }
    },
  };
}
