/** @import { Platform, Stream, Work } from "../platform.js" */

const GZIP_TRAILER_SIZE = 8;

/** Where a gzip stream's deflated data starts (RFC 1952). @param {Uint8Array} bytes */
function skipGzipHeader(bytes) {
  const [hasCrc, hasExtra, hasName, hasComment] = [2, 4, 8, 16].map((flag) => bytes[3] & flag);
  let at = hasExtra ? 12 + (bytes[10] | (bytes[11] << 8)) : 10;
  for (const hasText of [hasName, hasComment]) if (hasText) at = bytes.indexOf(0, at) + 1 || bytes.length;
  return hasCrc ? at + 2 : at;
}

/**
 * Node gives nothing of a damaged stream, so this finds the longest start of it that unpacks.
 * @param {(size: number) => Stream} unpackStart Throws if the damage is within that size.
 * @param {number} size @param {boolean} isCutShort @returns {Stream}
 */
function salvage(unpackStart, size, isCutShort) {
  /** @type {Stream} */
  let best = { bytes: new Uint8Array(), used: 0, state: "damaged" };
  // Most are only bytes that look like a stream, and fail in the first step.
  const firstStep = isCutShort ? size : Math.min(size, 64);
  let bad = size + 1;
  for (let good = 0; good + 1 < bad && (good || bad > firstStep);) {
    const next = good ? Math.min(good * 2, Math.floor((good + bad) / 2)) : firstStep;
    try {
      best = { ...unpackStart(next), state: "damaged" };
      good = next;
    } catch {
      bad = next;
    }
  }
  return best;
}

/** @param {typeof import("node:zlib")} zlib @param {Work} work @param {Uint8Array} input @param {number} limit */
function transform(zlib, work, input, limit) {
  /** @type {((input: Uint8Array, options: object) => any) | undefined} */
  const step = {
    pack: zlib.deflateSync,
    zlib: zlib.inflateSync,
    // gunzipSync would go on to read what follows the stream.
    gzip: zlib.inflateRawSync,
    zstd: /** @type {any} */ (zlib).zstdDecompressSync, // From Node 22.15.
  }[work];
  if (!step) return undefined;
  const start = work === "gzip" ? skipGzipHeader(input) : 0;

  /** @param {number} size @param {number} [finishFlush] @returns {Stream} */
  const run = (size, finishFlush) => {
    const options = { info: true, maxOutputLength: limit, finishFlush };
    const { buffer, engine } = step(input.subarray(start, start + size), options);
    return { bytes: buffer, used: start + engine.bytesWritten, state: "whole" };
  };
  try {
    const stream = run(input.length);
    if (work === "gzip") {
      const trailer = Buffer.from(input.subarray(stream.used, (stream.used += GZIP_TRAILER_SIZE)));
      if (trailer.length < GZIP_TRAILER_SIZE || trailer.readUInt32LE() !== zlib.crc32(stream.bytes))
        stream.state = "damaged";
    }
    return stream;
  } catch (error) {
    const { code } = /** @type {NodeJS.ErrnoException} */ (error);
    if (code === "ERR_BUFFER_TOO_LARGE")
      return /** @type {Stream} */ ({ bytes: new Uint8Array(), used: 0, state: "too_large" });
    const isCutShort = code === "Z_BUF_ERROR";
    return salvage((size) => run(size, zlib.constants.Z_NO_FLUSH), input.length - start, isCutShort);
  }
}

/** @param {typeof import("node:fs")} fs @param {string} root @returns {import("../values.js").Folder} */
function openFolder(fs, root) {
  fs.opendirSync(root).closeSync();
  // An absolute path stays right if the working folder changes.
  root = fs.realpathSync(root);
  return {
    root,
    paths: () =>
      fs
        .readdirSync(root, { recursive: true, withFileTypes: true })
        .filter((entry) => !entry.isDirectory())
        .map((entry) => `${entry.parentPath}/${entry.name}`)
        .sort(),
    read(path) {
      try {
        // A pipe or a device might never end.
        return fs.statSync(path).isFile() ? fs.readFileSync(path) : undefined;
      } catch {
        return undefined;
      }
    },
  };
}

/** @param {any} process @returns {Platform} */
export function nodePlatform(process) {
  /** @type {typeof import("node:fs")} */
  const fs = process.getBuiltinModule("node:fs");
  const { isAscii } = process.getBuiltinModule("node:buffer");
  return {
    compile: async (url) => WebAssembly.compile(await fs.promises.readFile(url)),
    readFile: (path) => fs.promises.readFile(path),
    openFolder: (path) => openFolder(fs, path),
    copy(bytes) {
      // The slow part of a small copy is clearing a new ArrayBuffer.
      const copy = Buffer.allocUnsafe(bytes.length);
      copy.set(bytes);
      return copy;
    },
    // Nearly all text is ASCII, which Node decodes several times as fast when it is called Latin-1.
    decode: (bytes) =>
      Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString(isAscii(bytes) ? "latin1" : "utf8"),
    warn: (text) => process.emitWarning(text, "UnshadeWarning"),
    transform: (work, input, limit) => transform(process.getBuiltinModule("node:zlib"), work, input, limit),
  };
}
