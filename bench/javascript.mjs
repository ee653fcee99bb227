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

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median of three. It counts every thread, and so the garbage collector's helpers too. */
async function secondsOf(pass) {
  const seconds = [];
  for (let i = 0; i < 3; i++) {
    const start = process.cpuUsage();
    await pass();
    const { user, system } = process.cpuUsage(start);
    seconds.push((user + system) / 1e6);
  }
  return median(seconds);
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
  const rates = [[], [], []];
  // The sides take turns, so that a slow spell of the machine falls on both.
  for (let round = 0; round < ROUNDS; round++) {
    rates[0].push(rateOfLibrary(job, inputs));
    rates[1].push(megabytes / (await secondsOf(useBinding)));
    if (name === "reflect") rates[2].push(megabytes / (await secondsOf(parse)));
  }
  const [library, binding, parsing] = rates.map(median);
  table[`${format} ${name}`] = {
    files: inputs.length,
    "C MB/s": Math.round(library),
    "JavaScript MB/s": Math.round(binding),
    "times as long": Number((library / binding).toFixed(1)),
    ...(parsing && { "of which JSON.parse": Number((library / parsing).toFixed(1)) }),
  };
}
console.table(table);
