// Writes the viewer as one file: node build.js OUTPUT. scripts/viewer builds the binding first, and then runs this.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

/** Each sample's name in the list, and its fixture. page/welcome.js names some of them. */
const SAMPLES = {
  "materials.ps.dxil": "dxil/ps_buffer_layouts.debug.dxil",
  "members.ps.dxbc": "fxc/members.opt.dxbc",
  "particles.spv": "spirv/particles.spv",
  "rays.dxil": "dxil/lib_ray_stages.opt.dxil",
  "textured.vs.spv": "spirv/link_textured_vs.spv",
  "textured.ps.spv": "spirv/link_textured_ps.spv",
  "terrain.vs.dxil": "check/stages.vs.dxil",
  "terrain.ps.dxil": "check/stages.ps.dxil",
  "terrain.ps_changed.dxil": "check/stages.ps_conflicting.dxil",
  "stripped.dxil": "crash/a.dxil",
  "stripped.pdb": "crash/a.pdb",
};

/** @param {string} path */
const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));
/** @param {string} path */
const read = (path) => readFileSync(pathOf(path), "utf8").replaceAll("\r\n", "\n");

/**
 * The report's own files, in the order that Embed.cmake gives, without the script that starts a report.
 * @param {"style" | "script"} kind
 */
function joinReport(kind) {
  const names = new RegExp(`unshade_join_files\\(${kind} ([^)]+)\\)`).exec(read("../Embed.cmake"))?.[1];
  if (!names) throw new Error(`Embed.cmake has no list of ${kind} files`);
  return names
    .split(/\s+/)
    .filter((name) => name !== "report.js")
    .map((name) => read(`../${name}`))
    .join("\n");
}

/** @type {import("esbuild").Plugin} */
const reportModule = {
  name: "report",
  setup(bundler) {
    const declared = read("report.d.ts").matchAll(/^export (?:function|class) (\w+)/gm);
    const contents = `${joinReport("script")}\nexport { ${[...declared].map((each) => each[1]).join()} };`;
    bundler.onResolve({ filter: /^report$/ }, ({ path }) => ({ path, namespace: "report" }));
    bundler.onLoad({ filter: /^/, namespace: "report" }, () => ({ contents }));
  },
};

/** @param {string} entry @param {import("esbuild").BuildOptions} options */
async function bundle(entry, options) {
  const { outputFiles } = await build({
    ...options,
    absWorkingDir: pathOf("."),
    entryPoints: [entry],
    bundle: true,
    write: false,
    tsconfigRaw: {},
  });
  return outputFiles[0].text;
}

/** @param {string} text */
const policyHash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** @param {string} attributes @param {string | Uint8Array} data */
const packed = (attributes, data) =>
  `<script type="text/plain" ${attributes}>${gzipSync(data, { level: 9 }).toString("base64")}</script>\n`;

const script = await bundle("page/main.js", { format: "esm", plugins: [reportModule] });
// A page at a file: address cannot start a worker that is a module.
const worker = await bundle("worker/main.js", {
  format: "iife",
  alias: { unshade: pathOf("../../bindings/js/dist/index.js") },
  define: { "import.meta.url": "undefined" },
});
const style = `${joinReport("style")}\n${read("page/frame.css")}\n${read("page/views.css")}`;
if (/<!--|<\/(script|style)/i.test(script + style))
  throw new Error("a script or a style would end its element");

/** @type {Record<string, string>} */
const fields = { script, style, script_hash: policyHash(script), style_hash: policyHash(style) };
const output = process.argv[2];
mkdirSync(dirname(output), { recursive: true });
writeFileSync(
  output,
  [
    read("viewer.html").replace(/@(\w+)@/g, (_, name) => fields[name]),
    packed('id="packed-worker"', worker),
    packed('id="packed-module"', readFileSync(pathOf("../../bindings/js/dist/unshade.wasm"))),
    ...Object.entries(SAMPLES).map(([name, fixture]) =>
      packed(`data-sample="${name}"`, readFileSync(pathOf(`../../tests/fixtures/${fixture}`))),
    ),
    `<!--\n${read("../../LICENSE")}-->\n`,
  ].join(""),
);
