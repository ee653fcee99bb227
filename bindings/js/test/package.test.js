// The packed package, installed in a new folder, runs the examples of docs/javascript.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PACKAGE, pathOf, ROOT, runScript, scratchFolder } from "./support.js";

const SAMPLES = [
  "examples/skinned.vs.dxil",
  "examples/skinned.ps.dxil",
  "archives/effect_4.fxo",
  "sidecar/a.dxil",
  "sidecar/a.pdb",
];

test("the examples print what the page says", async (t) => {
  const cwd = scratchFolder(t);
  const npm = (...words) => execFileSync("npm", [...words, "--silent"], { cwd, encoding: "utf8" }).trim();
  fs.writeFileSync(path.join(cwd, "package.json"), "{}");
  npm("install", "--offline", "--no-audit", npm("pack", "--ignore-scripts", PACKAGE));
  for (const sample of SAMPLES) fs.copyFileSync(pathOf(sample), path.join(cwd, path.basename(sample)));

  const page = fs.readFileSync(path.join(ROOT, "docs/javascript.md"), "utf8");
  const examples = [...page.matchAll(/^```js\n([^]*?)^```\n\n```\n([^]*?)^```/gm)];
  assert.equal(examples.length, page.match(/^```js$/gm).length);
  for (const [, script, output] of examples) assert.equal(runScript(script, { cwd }).stdout, output, script);
});
