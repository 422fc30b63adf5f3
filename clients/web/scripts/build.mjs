// Bundles src/ into the folder that the server serves, and holds it to its size budget.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const BUDGET_KB = 150;
const web = fileURLToPath(new URL("..", import.meta.url));
const output = join(web, "../playout_clients/static");
const assets = join(output, "assets");

/** Makes the modules that src/games/folders.d.ts declares. */
const gameFolders = {
  name: "game-folders",
  setup({ onResolve, onLoad }) {
    const resolveDir = join(web, "src/games");
    onResolve({ filter: /^games:/ }, ({ path }) => ({ namespace: "games", path: path.slice(6) }));
    onLoad({ namespace: "games", filter: /./ }, ({ path }) => {
      const games = readdirSync(resolveDir).filter((id) => existsSync(join(resolveDir, id, path)));
      const imports = games.map((id, index) => `import * as game${index} from "./${id}/${path}";`);
      const entries = games.map((id, index) => `["${id}", game${index}]`);
      return { resolveDir, contents: `${imports.join("")} export default [${entries}];` };
    });
  },
};

const { outputFiles, metafile } = await build({
  absWorkingDir: web,
  entryPoints: { app: "src/main.tsx", icon: "src/icon.svg" },
  entryNames: "[name]-[hash]",
  outdir: assets,
  loader: { ".woff2": "file", ".svg": "copy" },
  target: ["es2022", "chrome123", "firefox120", "safari17.5"],
  plugins: [gameFolders],
  bundle: true,
  splitting: true,
  chunkNames: "part-[hash]",
  minify: true,
  format: "esm",
  legalComments: "none",
  metafile: true,
  write: false,
});

const isEntry = (path) => !basename(path).startsWith("part-");
/** The entry's style sheet has the styles of every part. */
const needed = outputFiles.filter(({ path }) => isEntry(path) || extname(path) !== ".css");

/** A script, and all that it loads at once. */
function withImports(name) {
  const [, { imports }] = Object.entries(metafile.outputs).find(([path]) => path.endsWith(name));
  const statics = imports.filter(({ kind }) => kind === "import-statement");
  return [name, ...statics.flatMap(({ path }) => withImports(basename(path)))];
}

const entries = needed.map(({ path }) => basename(path)).filter(isEntry);
const asset = (extension) => entries.find((name) => extname(name) === extension);
const scripts = [...new Set(withImports(asset(".js")))];

/** The page, with each `{{.ext}}` replaced by the asset of that kind. */
function page() {
  const template = readFileSync(join(web, "src/index.html"), "utf8");
  const preloads = scripts
    .slice(1)
    .map((name) => `<link rel="modulepreload" href="assets/${name}">`);
  return template
    .replace(/\{\{(\.\w+)\}\}/g, (_, kind) => `assets/${asset(kind)}`)
    .replace("</head>", `${preloads.join("")}</head>`);
}

/** The licence of each library that went into the bundle. */
function licences() {
  const folders = Object.keys(metafile.inputs).flatMap(
    (input) => input.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].sort().map((folder) => {
    const read = (name) => readFileSync(join(web, folder, name), "utf8");
    const { name, version, license } = JSON.parse(read("package.json"));
    const file = readdirSync(join(web, folder)).find((entry) => /^licen[cs]e/i.test(entry));
    // The GPL's own text comes with Playout.
    const text = file && !license.startsWith("GPL") ? read(file) : "";
    return `${name} ${version} (${license})\n\n${text}`;
  });
  return notices.join("\n\n");
}

const files = new Map(needed.map(({ path, contents }) => [path, Buffer.from(contents)]));
files.set(join(output, "index.html"), Buffer.from(page()));

const atFirst = [...files].filter(([path]) => isEntry(path) || scripts.includes(basename(path)));
const kilobytes = atFirst.reduce((sum, [, data]) => sum + gzipSync(data).length, 0) / 1000;
console.log(`A first visit loads ${kilobytes.toFixed(1)} KB gzipped, of ${BUDGET_KB} KB allowed.`);
if (kilobytes > BUDGET_KB) process.exit(1);

files.set(join(output, "licences.txt"), Buffer.from(licences()));
// Unchanged files stay untouched, since a server may be reading them.
for (const [path, data] of files) {
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path) || !data.equals(readFileSync(path))) writeFileSync(path, data);
}
for (const name of readdirSync(assets)) {
  if (!files.has(join(assets, name))) rmSync(join(assets, name));
}
