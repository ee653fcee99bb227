// Checks that the binding gives what the program gives, for every shader in some folders:
//     node tools/compare.js PROGRAM FOLDER...
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { openArchive, scan, UnshadeError } from "unshade";
import { encodeText } from "../src/text.js";
/** @import { Shader } from "unshade" */

/** The program's command, and the method that gives the same. @type {Record<string, (shader: Shader) => object>} */
const RECORDS = {
  reflect: (shader) => shader.reflect(),
  info: (shader) => shader.info(),
  stats: (shader) => shader.stats(),
  lines: (shader) => shader.lines(),
  source: (shader) => shader.sources(),
  "part list": (shader) => shader.parts(),
  verify: (shader) => shader.verify(),
};
/** @type {Record<string, (shader: Shader) => string>} */
const TEXTS = {
  dis: (shader) => shader.list(),
  "dis --annotate --source": (shader) => shader.list({ annotate: true, source: true }),
};
const BATCH_SIZE = 250;
const quiet = { onWarning() {} };

const [program, ...folders] = process.argv.slice(2);
/** @type {Record<string, number>} */
const counts = {};
let differences = 0;

/** @param {unknown} error */
function ignoreRefusal(error) {
  if (!(error instanceof UnshadeError) || error.cause === "internal") throw error;
  return undefined;
}

/** @template T @param {Shader[]} shaders @param {(shader: Shader) => T} verb */
function resultsOf(shaders, verb) {
  return shaders.flatMap((shader) => {
    try {
      return [verb(shader)];
    } catch (error) {
      return ignoreRefusal(error) ?? [];
    }
  });
}

/** @param {string} file */
async function openAll(file) {
  const archive = await openArchive(file, quiet).catch(ignoreRefusal);
  const shaders = await Promise.all(archive?.members.map((member) => member.open().catch(ignoreRefusal)) ?? []);
  return { file, kind: archive?.kind, shaders: shaders.filter((shader) => shader !== undefined) };
}

/** @param {string} command @param {string[]} operands */
function run(command, operands) {
  const { stdout, error } = spawnSync(program, [...command.split(" "), ...operands], { maxBuffer: 2 ** 30 });
  if (error) throw error;
  return stdout.toString();
}

/** @param {string} command @param {string[]} files */
function printed(command, files) {
  const byFile = new Map(files.map((file) => [file, /** @type {any[]} */ ([])]));
  for (const line of run(command, ["--json", ...files])
    .split("\n")
    .filter(Boolean)) {
    const { file, ...record } = JSON.parse(line);
    byFile.get(file)?.push(record);
  }
  return byFile;
}

/** @param {string} file @param {string} command @param {unknown[]} results @param {boolean} areSame */
function note(file, command, results, areSame) {
  counts[command] = (counts[command] ?? 0) + results.length;
  if (areSame) return;
  console.log(`${file}: ${command} differs`);
  differences++;
}

/** @typedef {Awaited<ReturnType<typeof openAll>>[]} Batch */

/** @param {Batch} batch @param {string} command */
function compareRecords(batch, command) {
  const byFile = printed(
    command,
    batch.map(({ file }) => file),
  );
  for (const { file, shaders } of batch) {
    // The program also has a record for a failure, and for an archive's own container.
    const hasMembers = shaders.length !== 1 || shaders[0].member;
    const expected = byFile.get(file)?.filter((record) => record.ok !== false && (record.member || !hasMembers));
    const results = resultsOf(shaders, RECORDS[command]);
    note(file, command, results, isDeepStrictEqual(results, expected));
  }
}

/** Given a folder, the program writes each listing to a file of its own. @param {Batch} batch @param {string} command */
function compareTexts(batch, command) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "unshade-"));
  try {
    batch.forEach(({ file }, index) => fs.cpSync(file, path.join(scratch, "in", `${index}`, path.basename(file))));
    run(command, ["-o", `${scratch}/out/`, `${scratch}/in`]);
    batch.forEach(({ file, kind, shaders }, index) => {
      const written = filesIn(path.join(scratch, "out", `${index}`)).map((each) => fs.readFileSync(each, "latin1"));
      const results = resultsOf(shaders, TEXTS[command]).map((text) =>
        Buffer.from(encodeText(text)).toString("latin1"),
      );
      // A library's functions follow its header in one file.
      const areSame =
        kind === "library" && written.length === 1 ?
          written[0].endsWith(results.join(""))
        : isDeepStrictEqual(results.sort(), written.sort());
      note(file, command, results, areSame);
    });
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

/** @param {string[]} files */
async function compareFinds(files) {
  for (const [file, expected] of printed("scan", files)) {
    const finds = (await scan(file, quiet)).map(({ data, ...find }) => ({ ...find, size: data.length }));
    note(file, "scan", finds, isDeepStrictEqual(finds, expected));
  }
}

/** @param {string} folder */
function filesIn(folder) {
  const entries = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
}

const files = folders
  .flatMap(filesIn)
  .filter((file) => !/\.(txt|json|tsv)$/.test(file))
  .sort();
for (let start = 0; start < files.length; start += BATCH_SIZE) {
  const some = files.slice(start, start + BATCH_SIZE);
  const batch = await Promise.all(some.map(openAll));
  for (const command in RECORDS) compareRecords(batch, command);
  for (const command in TEXTS) compareTexts(batch, command);
  await compareFinds(some);
}
const tally = Object.entries(counts).map(([command, count]) => `${command}: ${count}`);
console.log(`${files.length} files, ${differences} differences; ${tally.join(", ")}`);
process.exitCode = differences || !counts.dis ? 1 : 0;
