// Turns what a caller gives into bytes, text and folders.
import { platform } from "./platform.js";

/** @typedef {ArrayBufferLike | ArrayBufferView} Bytes */
/** @typedef {Bytes | Blob | string} Input Bytes, a Blob or File, or in Node a path. */
/** @typedef {string | ReadonlyMap<string, Bytes>} FolderInput Files by their paths, or in Node a folder's path. */
/**
 * @typedef {object} Folder
 * @property {string} root What each of its paths starts with, before a slash.
 * @property {() => string[]} paths
 * @property {(path: string) => Uint8Array | undefined} read
 */

/**
 * A view, not a copy. Buffers are told by their tag, since those of another frame fail `instanceof`.
 * @param {unknown} value @param {string} name @returns {Uint8Array}
 */
export function bytesOf(value, name) {
  if (value instanceof Uint8Array) return value;
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (Object.prototype.toString.call(value).endsWith("ArrayBuffer]"))
    return new Uint8Array(/** @type {ArrayBuffer} */ (value));
  throw new TypeError(`${name} must be an ArrayBuffer or a view of one`);
}

/**
 * Bytes that the caller cannot change afterwards, and the file's name if it has one.
 * @param {Input} input @param {string} name
 * @returns {Loaded | Promise<Loaded>}
 * @typedef {{data: Uint8Array, file?: string}} Loaded
 */
export function load(input, name) {
  if (typeof input === "string") return platform.readFile(input).then((data) => ({ data, file: input }));
  if (!ArrayBuffer.isView(input) && input instanceof Blob)
    return input.arrayBuffer().then((buffer) => ({
      data: new Uint8Array(buffer),
      file: /** @type {File} */ (input).name || undefined,
    }));
  return { data: platform.copy(bytesOf(input, name)) };
}

/** @param {unknown} input @param {string} name @returns {Folder} */
export function folderOf(input, name) {
  if (typeof input === "string") return platform.openFolder(input);
  if (!(input instanceof Map)) throw new TypeError(`${name} must be a Map of files, or in Node a folder's path`);
  const files = new Map([...input].map(([path, data]) => [`./${path}`, bytesOf(data, `${path} in ${name}`)]));
  return { root: ".", paths: () => [...files.keys()], read: (path) => files.get(path) };
}
