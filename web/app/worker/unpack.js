// Lists the entries of zip, gzip and tar files, which the library does not unpack.
import {
  inMebibytes,
  LARGEST_FILE,
  MOST_ENTRIES,
  MOST_EXPANSION,
  OverLimit,
  UNPACKED_ALLOWANCE,
} from "./limits.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{name?: string, read: () => Promise<Bytes>}} Entry A gzip file's one entry has no name. */

const decoder = new TextDecoder();

/** What one dropped file may still unpack to, with every archive inside it. */
export class Budget {
  #bytes = 0;
  #entries = 0;

  /** @param {number} size */
  constructor(size) {
    this.most = UNPACKED_ALLOWANCE + MOST_EXPANSION * size;
  }

  /** @param {number} size */
  spend(size) {
    if ((this.#bytes += size) > this.most)
      throw new OverLimit(`it unpacks to more than ${inMebibytes(this.most)}, so the rest was not read`);
  }

  /** @param {number} count */
  spendEntries(count) {
    if ((this.#entries += count) > MOST_ENTRIES)
      throw new OverLimit(`it has more than ${MOST_ENTRIES.toLocaleString("en-US")} entries`);
  }
}

/** @param {Bytes} input @param {CompressionFormat} format @param {Budget} budget */
async function inflate(input, format, budget) {
  // A browser unpacks all of each piece at once, so small pieces stop a bomb early.
  const pieceSize = 1 << 14;
  let at = 0;
  const reader = new ReadableStream({
    pull: (feed) => (at < input.length ? feed.enqueue(input.subarray(at, (at += pieceSize))) : feed.close()),
  })
    .pipeThrough(new DecompressionStream(format))
    .getReader();
  const next = () => reader.read().catch(() => Promise.reject(new Error("its compressed data is damaged")));
  const pieces = [];
  let size = 0;
  for (let piece; (piece = (await next()).value);) {
    budget.spend(piece.length);
    if ((size += piece.length) > LARGEST_FILE)
      throw new Error(`it unpacks to more than ${inMebibytes(LARGEST_FILE)}`);
    pieces.push(piece);
  }
  const bytes = new Uint8Array(size);
  pieces.reduce((start, piece) => (bytes.set(piece, start), start + piece.length), 0);
  return bytes;
}

const CRC_TABLE = new Int32Array(256).map((_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  return crc;
});

/** @param {Bytes} bytes */
function crc32(bytes) {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** The offsets are those of PKWARE's APPNOTE.TXT, section 4.3. @param {Bytes} zip @param {Budget} budget */
function zipEntries(zip, budget) {
  const [END, END_64_LOCATOR, CENTRAL, LOCAL] = [0x06054b50, 0x07064b50, 0x02014b50, 0x04034b50];
  const [STORED, DEFLATED] = [0, 8];
  const damaged = () => new Error("the zip file is damaged or cut short");
  /** @param {number} at @param {number} size */
  const field = (at, size) => {
    if (at < 0 || at + size > zip.length) throw damaged();
    return zip.subarray(at, at + size);
  };
  /** @param {number} at @param {number} size */
  const number = (at, size) => field(at, size).reduceRight((sum, byte) => sum * 256 + byte, 0);

  /** A size or an offset that is all ones is in the Zip64 extra field. @param {number} header */
  const placeOf = (header) => {
    let extra = header + 46 + number(header + 28, 2);
    const end = extra + number(header + 30, 2);
    while (extra + 4 <= end && number(extra, 2) !== 1) extra += 4 + number(extra + 2, 2);
    let wide = extra - 4;
    const [, size, local] = [24, 20, 42].map((at) =>
      number(header + at, 4) === 0xffffffff ? number((wide += 8), 8) : number(header + at, 4),
    );
    if (number(local, 4) !== LOCAL) throw damaged();
    return field(local + 30 + number(local + 26, 2) + number(local + 28, 2), size);
  };

  /** @param {number} header */
  const read = async (header) => {
    const method = number(header + 10, 2);
    if (number(header + 8, 2) & 1) throw new Error("it is encrypted");
    if (method !== STORED && method !== DEFLATED)
      throw new Error(`it is compressed by zip's method ${method}, and a browser has only Deflate`);
    const packed = placeOf(header);
    // Entries may overlap, so even what is stored counts.
    budget.spend(packed.length);
    const bytes = method === STORED ? packed.slice() : await inflate(packed, "deflate-raw", budget);
    if (crc32(bytes) !== number(header + 16, 4)) throw new Error("its checksum is wrong");
    return bytes;
  };

  let end = zip.length - 22;
  while (number(end, 4) !== END) if (--end < zip.length - 22 - 0xffff) throw damaged();
  const end64 = end >= 20 && number(end - 20, 4) === END_64_LOCATOR ? number(end - 12, 8) : undefined;
  let at = end64 === undefined ? number(end + 16, 4) : number(end64 + 48, 8);
  /** @type {Entry[]} */
  const entries = [];
  while (at < (end64 ?? end)) {
    const header = at;
    if (number(header, 4) !== CENTRAL) throw damaged();
    budget.spendEntries(1);
    const name = decoder.decode(field(header + 46, number(header + 28, 2))).replaceAll("\\", "/");
    if (!name.endsWith("/")) entries.push({ name, read: () => read(header) });
    at += 46 + number(header + 28, 2) + number(header + 30, 2) + number(header + 32, 2);
  }
  return entries;
}

/** POSIX's ustar, with the long names of pax and of GNU. @param {Bytes} tar @param {Budget} budget */
function tarEntries(tar, budget) {
  const BLOCK = 512;
  /** @param {number} at @param {number} size */
  const text = (at, size) => decoder.decode(tar.subarray(at, at + size)).split("\0", 1)[0];
  /** @type {Entry[]} */
  const entries = [];
  let longName;
  for (let at = 0; at < tar.length && tar[at];) {
    const [start, size, type] = [at + BLOCK, parseInt(text(at + 124, 12), 8), text(at + 156, 1)];
    if (!(size >= 0 && start + size <= tar.length)) {
      entries.push({
        name: text(at, 100),
        read: () => Promise.reject(new Error("the tar file is cut short here")),
      });
      break;
    }
    budget.spendEntries(1);
    if (type === "" || type === "0") {
      const prefix = text(at + 257, 6) === "ustar" && text(at + 345, 155);
      const name = longName ?? (prefix ? `${prefix}/` : "") + text(at, 100);
      entries.push({ name: name.replace(/^\.\//, ""), read: async () => tar.slice(start, start + size) });
    }
    if (type === "L") longName = text(start, size);
    else longName = type === "x" ? /^\d+ path=(.*)$/m.exec(text(start, size))?.[1] : undefined;
    at = start + Math.ceil(size / BLOCK) * BLOCK;
  }
  return entries;
}

/** Null for any other kind of file. @param {Bytes} bytes @param {Budget} budget @returns {Entry[] | null} */
export function entriesOf(bytes, budget) {
  /** @param {string} magic */
  const has = (magic, at = 0) =>
    [...magic].every((letter, index) => bytes[at + index] === letter.charCodeAt(0));
  if (has("PK\x03\x04") || has("PK\x05\x06")) return zipEntries(bytes, budget);
  if (has("\x1f\x8b\x08")) return [{ read: () => inflate(bytes, "gzip", budget) }];
  if (has("ustar\0", 257) || has("ustar  \0", 257)) return tarEntries(bytes, budget);
  return null;
}
