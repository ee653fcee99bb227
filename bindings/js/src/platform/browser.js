/** @import { Platform, Stream, Work } from "../platform.js" */

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @returns {never} */
function refusePath() {
  throw new TypeError("a path can be read only in Node; give the bytes");
}

/**
 * A browser cannot say where a stream ends, and fails alike for damage and for bytes after the end. So this knows
 * only a stream that fills its input.
 * @param {Work} work @param {Uint8Array} input @param {number} limit @returns {Promise<Stream | undefined>}
 */
async function transformLater(work, input, limit) {
  // Input goes in by pieces, so that a bomb is stopped before it has all been unpacked.
  const pieceSize = 1 << 14;
  const pieces = [];
  let used = 0;
  let size = 0;
  try {
    const format = /** @type {CompressionFormat} */ (work === "zlib" ? "deflate" : work);
    const reader = new ReadableStream({
      pull: (feed) => (used < input.length ? feed.enqueue(input.subarray(used, (used += pieceSize))) : feed.close()),
    })
      .pipeThrough(work === "pack" ? new CompressionStream("deflate") : new DecompressionStream(format))
      .getReader();
    for (let piece; (piece = (await reader.read()).value);) {
      pieces.push(piece);
      if ((size += piece.length) > limit) {
        await reader.cancel();
        return { bytes: new Uint8Array(), used, state: "too_large" };
      }
    }
  } catch {
    return undefined;
  }
  const bytes = new Uint8Array(size);
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return { bytes, used: input.length, state: "whole" };
}

/** @type {Platform} */
export const browserPlatform = {
  async compile(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
    return WebAssembly.compile(await response.arrayBuffer());
  },
  readFile: refusePath,
  openFolder: refusePath,
  copy: (bytes) => new Uint8Array(bytes),
  decode: (bytes) => decoder.decode(bytes),
  warn: (text) => console.warn(`unshade: ${text}`),
  transformLater,
};
