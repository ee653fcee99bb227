// Times the JavaScript binding beside the C library, on the same files. docs/javascript.md has the method.
//     node bench/javascript.mjs UNSHADE_BENCH FOLDER...
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { open } from "../bindings/js/dist/index.js";

const ROUNDS = 5;
const [bench, ...folders] = process.argv.slice(2);
const quiet = { onWarning() {} };

// A name, the job of unshade-bench to compare with, and the binding's side.
const JOBS = ["spirv", "dxil", "dxbc"].flatMap((format) => [
  { format, name: "list", job: `${format}-list`, verb: (shader) => shader.list() },
  { format, name: "reflect", job: `${format}-json`, verb: (shader) => shader.reflect() },
]);

async function load(file) {
  const bytes = fs.readFileSync(file);
  try {
    const shader = await open(bytes, quiet);
    shader.list();
    const json = Buffer.from(JSON.stringify(shader.reflect())).toString();
    return shader.bytes().length === bytes.length ? [{ file, bytes, json, format: shader.format }] : [];
  } catch {
    return [];
  }
}

/** The best of three. It counts every thread, and so the garbage collector's helpers too. */
async function secondsOf(pass) {
  let best = Infinity;
  for (let i = 0; i < 3; i++) {
    const start = process.cpuUsage();
    await pass();
    const { user, system } = process.cpuUsage(start);
    best = Math.min(best, (user + system) / 1e6);
  }
  return best;
}

function rateOfLibrary(job, inputs) {
  const table = execFileSync(bench, ["--rounds", "3", "--job", job, ...inputs.map(({ file }) => file)]).toString();
  const [, , count, , rate] = table.split("\n")[1].split(/ +/);
  if (Number(count) !== inputs.length) throw new Error(`${job} took ${count} of ${inputs.length} files`);
  return Number(rate);
}

const shaders = [];
for (const folder of folders)
  for (const name of fs.readdirSync(folder, { recursive: true }).sort())
    if (/\.(spv|dxil|dxbc)$/.test(name)) shaders.push(...(await load(path.join(folder, name))));

const table = {};
for (const { format, name, job, verb } of JOBS) {
  const inputs = shaders.filter((shader) => shader.format === format);
  if (!inputs.length) continue;
  const megabytes = inputs.reduce((sum, { bytes }) => sum + bytes.length, 0) / 1e6;
  const useBinding = async () => {
    for (const { bytes } of inputs) verb(await open(bytes, quiet));
  };
  const parse = () => inputs.forEach(({ json }) => JSON.parse(json));
  let [library, binding, parsing] = [0, 0, 0];
  // The sides take turns, so that a slow spell of the machine falls on both.
  for (let round = 0; round < ROUNDS; round++) {
    library = Math.max(library, rateOfLibrary(job, inputs));
    binding = Math.max(binding, megabytes / (await secondsOf(useBinding)));
    if (name === "reflect") parsing = Math.max(parsing, megabytes / (await secondsOf(parse)));
  }
  table[`${format} ${name}`] = {
    files: inputs.length,
    "C MB/s": Math.round(library),
    "JavaScript MB/s": Math.round(binding),
    "times as long": Number((library / binding).toFixed(1)),
    ...(parsing && { "of which JSON.parse": Number((library / parsing).toFixed(1)) }),
  };
}
console.table(table);
