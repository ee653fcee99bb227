// Prints the TypeScript type of each verb's options, from the table in the module that is named.
import { readFileSync } from "node:fs";
import { Instance } from "../src/instance.js";
import { camelCase } from "../src/messages.js";
import { TEXT_OR_BYTES, TEXT_OR_NUMBER } from "../src/options.js";

// These are arguments in JavaScript, or have a type of their own there.
const DECLARED_ELSEWHERE = /^(max_\w+|shaders?|data|name|paths|archive|index|like|debug_folder)$/;
const PAIRS = /^(specialize|move\w*)$/;

/** @param {string} name @param {import("../src/instance.js").OptionRow} row */
function typeOf(name, { kind, repeats }) {
  if (name === "text") return "AsText";
  if (name === "source_dir") return "FolderInput";
  if (TEXT_OR_NUMBER.includes(camelCase(name))) return "string | number";
  if (TEXT_OR_BYTES.includes(camelCase(name)) && kind === "bytes") return "string | Bytes";
  if (repeats) return PAIRS.test(name) ? "Pairs" : "string | readonly string[]";
  const type = { flag: "boolean", text: "string", number: "number", bytes: "Bytes" }[kind];
  if (!type) throw new Error(`the option ${name} has no type`);
  return type;
}

const { verbs } = new Instance(new WebAssembly.Module(readFileSync(process.argv[2]))).readTable();
console.log(`import type { CommonOptions } from "../options.js";
import type { Bytes, FolderInput } from "../values.js";

type Scalar = string | number | bigint | boolean;
/** Written as on the command line, such as "0=64", or as keys and values, such as {0: 64}. */
export type Pairs = string | readonly string[] | Readonly<Record<string, Scalar>> | ReadonlyMap<Scalar, Scalar>;`);
for (const [verb, { options }] of Object.entries(verbs)) {
  if (/^verbs$|_reflection$|_folder$|^data$/.test(verb)) continue;
  const parameter = options.text ? "<AsText extends boolean = boolean>" : "";
  console.log(`\nexport interface ${camelCase(`_${verb}`)}${parameter} extends CommonOptions {`);
  for (const [name, row] of Object.entries(options))
    if (!DECLARED_ELSEWHERE.test(name) && !(verb === "open" && name === "debug"))
      console.log(`  ${camelCase(name)}?: ${typeOf(name, row)};`);
  console.log("}");
}
