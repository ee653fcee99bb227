// What differs between Node and a browser: files and compression.
import { browserPlatform } from "./platform/browser.js";
import { nodePlatform } from "./platform/node.js";

/** @typedef {"zlib" | "gzip" | "zstd" | "pack"} Work Unpack a stream of that kind, or pack with zlib. */
/**
 * @typedef {object} Stream
 * @property {Uint8Array} bytes
 * @property {number} used How much of the input was read.
 * @property {"whole" | "damaged" | "too_large"} state
 */
/**
 * Each platform has one of the two ways to transform. They give undefined for what they cannot do.
 * @typedef {object} Platform
 * @property {(url: URL) => Promise<WebAssembly.Module>} compile
 * @property {(path: string) => Promise<Uint8Array>} readFile
 * @property {(path: string) => import("./values.js").Folder} openFolder
 * @property {(bytes: Uint8Array) => Uint8Array} copy
 * @property {(bytes: Uint8Array) => string} decode From UTF-8. A byte order mark is kept, as part of the text.
 * @property {(text: string) => void} warn
 * @property {(work: Work, input: Uint8Array, limit: number) => Stream | undefined} [transform]
 * @property {(work: Work, input: Uint8Array, limit: number) => Promise<Stream | undefined>} [transformLater]
 */

// Node's modules are not imported, so that browsers and bundlers can load this file as it is.
/** @type {Platform} */
export const platform =
  typeof globalThis.process?.getBuiltinModule === "function" ? nodePlatform(globalThis.process) : browserPlatform;
