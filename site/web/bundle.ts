// Compiles the site's TypeScript and CSS into the folder named on the command line:
//   page/        what pages load, each file named by a hash of its content
//   sandbox/     Pyodide's core and the scripts that start it
//   engine/      the device model's script, and llama.cpp as WebAssembly
//   service-worker.js
//   bundle.json  the names of the entry files in page/

import { copyFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build } from "esbuild";

const out = resolve(process.argv[2] ?? "_web");
const common = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "error",
  metafile: true,
} satisfies BuildOptions;
const page = { ...common, outdir: join(out, "page"), entryNames: "[name]-[hash]" };
const sandbox = { ...common, outdir: join(out, "sandbox") };
const withPyodide = { ...sandbox, external: ["node:*", "ws"] };

const results = await Promise.all([
  build({
    ...page,
    entryPoints: ["src/main.ts", "styles/main.css"],
    format: "esm",
    splitting: true,
    loader: { ".svg": "dataurl" },
  }),
  build({ ...page, entryPoints: ["src/page/theme-boot.ts"] }),
  build({ ...common, entryPoints: ["src/offline/service-worker.ts"], outdir: out }),
  build({
    ...page,
    entryPoints: ["src/engine/main.ts"],
    outdir: join(out, "engine"),
    format: "esm",
    loader: { ".wasm": "file" },
    // The package's `exports` hide its build for browsers.
    alias: { "@huggingface/gguf": "../../node_modules/@huggingface/gguf/dist/browser/index.mjs" },
  }),
  build({ ...sandbox, entryPoints: ["src/sandbox/frame.ts"] }),
  build({
    ...withPyodide,
    entryPoints: ["src/sandbox/worker.ts"],
    globalName: "worker",
    define: { "import.meta.url": '"data:,"' },
  }),
  build({
    ...withPyodide,
    entryPoints: ["make-snapshot", "make-bytecode", "run-job"].map((n) => `src/sandbox/${n}.ts`),
    format: "esm",
    outExtension: { ".js": ".mjs" },
  }),
]).catch(() => process.exit(1)); // esbuild has already printed the errors.

for (const name of ["pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]) {
  copyFileSync(fileURLToPath(import.meta.resolve(`pyodide/${name}`)), join(sandbox.outdir, name));
}

const outputs = results.flatMap((result) => Object.entries(result.metafile.outputs));

function built(source: string) {
  const found = outputs.find(([, output]) => output.entryPoint === source);
  if (!found) throw new Error(`Nothing was built from ${source}.`);
  return found;
}

const [script, { imports }] = built("src/main.ts");

writeFileSync(
  join(out, "bundle.json"),
  JSON.stringify({
    script: basename(script),
    style: basename(built("styles/main.css")[0]),
    theme_script: basename(built("src/page/theme-boot.ts")[0]),
    preload: imports.filter((i) => i.kind === "import-statement").map((i) => basename(i.path)),
  }),
);
