import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Plugin } from "vite";

interface Part {
  title: string;
  folder: string;
}

const run = (command: string, words: string) =>
  execFileSync(command, words.split(" "), { encoding: "utf8", maxBuffer: 1 << 26 });

function npmPackages(): Part[] {
  const folders = run("npm", "ls --omit=dev --all --parseable").trim().split("\n").slice(1);
  return folders.map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    return { title: `${name} ${version} (${license})`, folder };
  });
}

function crates(): Part[] {
  const target = "wasm32-unknown-unknown";
  const options = `--package gridwright-page --target ${target} --edges normal,no-proc-macro`;
  const linked = run("cargo", `tree --locked ${options} --prefix none`);
  const all: Record<"name" | "version" | "license" | "manifest_path", string>[] = JSON.parse(
    run("cargo", `metadata --locked --format-version 1 --filter-platform ${target}`),
  ).packages;
  return all
    .filter(({ name, version }) => linked.includes(`\n${name} v${version}`))
    .map(({ name, version, license, manifest_path }) => ({
      title: `${name} ${version} (${license})`,
      folder: dirname(manifest_path),
    }));
}

/** Writes `licences.txt`: each licence text once, under all that it covers. */
export function licences(): Plugin {
  return {
    name: "licences",
    generateBundle() {
      const python = { title: "Pyodide, with the Python that it holds", folder: "licences" };
      const covered = new Map<string, string[]>();
      for (const { title, folder } of [...crates(), ...npmPackages(), python]) {
        const names = readdirSync(folder).filter((name) => /^(licen[cs]e|copy|notice)/i.test(name));
        const texts = names.map((name) => readFileSync(join(folder, name), "utf8").trim());
        for (const text of texts.length > 0 ? texts : ["Under the licence that is named above."]) {
          covered.set(text, [...(covered.get(text) ?? []), title]);
        }
      }
      const rule = "=".repeat(80);
      const sections = [...covered].map(([text, titles]) => [rule, ...titles, rule, text, "\n"]);
      this.emitFile({
        type: "asset",
        fileName: "licences.txt",
        source: sections.flat().join("\n"),
      });
    },
  };
}
