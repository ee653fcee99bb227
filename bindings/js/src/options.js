// Checks a caller's options against the bridge's table, and spells them as the bridge takes them.
import { Resource } from "./handles.js";
import { withoutUtf16 } from "./text.js";
import { bytesOf } from "./values.js";
/** @import { Value } from "./handles.js" */
/** @import { OptionRow } from "./instance.js" */

/**
 * What every verb takes. Calls on a shader default to the options that it was opened with.
 * @typedef {object} CommonOptions
 * @property {(warning: import("./messages.js").Message) => void} [onWarning] By default, warnings go to the console.
 * @property {number} [maxInput] In bytes, as are the other limits.
 * @property {number} [maxMemory]
 * @property {number} [maxOutput]
 */

export const TEXT_OR_NUMBER = ["at", "member"];
export const TEXT_OR_BYTES = ["rootSignature"];
const NO_BYTES = new Uint8Array();

/** @param {unknown} value */
function isScalar(value) {
  return ["string", "number", "bigint", "boolean"].includes(typeof value);
}

/** A Map's or an object's entries become "key=value". @param {any} given @returns {unknown[]} */
function itemsOf(given) {
  if (Array.isArray(given)) return given;
  if (typeof given !== "object") return [given];
  const entries = given instanceof Map ? [...given] : Object.entries(given);
  return entries.map(([key, value]) => isScalar(value) && `${key}=${value}`);
}

/** @param {OptionRow} row @param {string} name @param {unknown} value @returns {Value["value"]} */
function spell(row, name, value) {
  switch (row.kind) {
    case "flag":
      if (value === true) return NO_BYTES;
      throw new TypeError(`${name} must be true or false`);
    case "text":
      if (typeof value === "string") return value;
      if (TEXT_OR_NUMBER.includes(name) && Number.isSafeInteger(value)) return String(value);
      throw new TypeError(`${name} must be a string`);
    case "number":
      if (Number.isSafeInteger(value) && Number(value) >= 0) return String(value);
      throw new TypeError(`${name} must be a whole number from 0`);
    case "bytes":
      if (!TEXT_OR_BYTES.includes(name)) return bytesOf(value, name);
      return typeof value === "string" ? value : withoutUtf16(bytesOf(value, name));
    default:
      if (value instanceof Resource) return value;
      throw new TypeError(`${name} must be an opened ${row.kind.replace("_", " ")}`);
  }
}

/**
 * @param {Value[]} values Receives them.
 * @param {string} verb @param {Map<string, OptionRow>} rows By their names in camel case.
 * @param {Record<string, any>} options
 */
export function addOptions(values, verb, rows, options) {
  if (typeof options !== "object" || Array.isArray(options)) throw new TypeError("the options must be an object");
  for (const name in options) {
    const given = options[name];
    if (given === undefined || given === null || name === "onWarning") continue;
    const row = rows.get(name);
    if (!row) throw new TypeError(`${verb} has no option '${name}'`);
    if (row.repeats) for (const item of itemsOf(given)) values.push({ id: row.id, value: spell(row, name, item) });
    else if (row.kind !== "flag" || given !== false) values.push({ id: row.id, value: spell(row, name, given) });
  }
}
