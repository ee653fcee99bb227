// Answers what the bridge asks for during a call: files, and compression.
import { refusal } from "./messages.js";
import { platform } from "./platform.js";
import { withoutUtf16 } from "./text.js";
/** @import { Stream, Work } from "./platform.js" */

/** In the order of bridge_request. @type {(Work | "read")[]} */
const REQUESTS = ["zlib", "gzip", "zstd", "pack", "read"];
// The library's own limits on unpacking apply only once it has the bytes, so the same ones stop a bomb here.
const DEFAULT_MAX_INPUT = 256 << 20;
const MAX_EXPANSION = 64;
const LARGEST_STREAM = 1 << 30;
// Each stream that waits holds a copy of the rest of its file.
const MOST_WAITING = 8;
// The platform takes far longer than C to refuse a stream. Random bytes look like one about once in 10 KB.
const FREE_DAMAGED_STREAMS = 4096;
const BYTES_PER_DAMAGED_STREAM = 1024;

/** @type {Stream} */
const NOTHING = { bytes: new Uint8Array(), used: 0, state: "damaged" };

/**
 * Whether the first block's header is impossible (RFC 1951). That rules out the runs of small numbers which look like
 * zlib streams.
 * @param {Uint8Array} zlib
 */
function startsWrong(zlib) {
  const [stored, reserved] = [0, 3];
  const type = (zlib[2] >> 1) & 3;
  return type === reserved || (type === stored && ((zlib[3] ^ zlib[5]) & (zlib[4] ^ zlib[6])) !== 0xff);
}

/** @param {Uint8Array | undefined} bytes @returns {Stream} */
function fileAsStream(bytes) {
  try {
    return bytes ? { bytes: withoutUtf16(bytes), used: 0, state: "whole" } : NOTHING;
  } catch {
    return NOTHING;
  }
}

/** @param {Uint8Array} a @param {Uint8Array} b */
function areEqual(a, b) {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/**
 * A browser compresses and unpacks only asynchronously, and WebAssembly cannot wait. There, a host notes each stream
 * that it is asked for, and the call is made again once they are ready.
 */
export class Host {
  /** @type {{work: Work, input: Uint8Array, stream?: Stream, isReady: boolean}[]} */
  #streams;
  #isSettled = false;
  #damagedCount = 0;
  #largestInput = 0;
  /** @type {Pick<import("./values.js").Folder, "read"> | undefined} */
  folder;
  /** A reason to fail the call, whatever it gives. @type {import("./messages.js").UnshadeError | undefined} */
  failure;

  /** @param {number | bigint} [maxInput] @param {Host} [earlier] One whose ready streams this starts with. */
  constructor(maxInput, earlier) {
    this.maxInput = Number(maxInput) || DEFAULT_MAX_INPUT;
    this.#streams = earlier ? earlier.#streams.filter((each) => each.stream) : [];
  }

  /** Comes before each run of a verb, since a shader's host serves again when it is opened again. */
  begin() {
    this.#damagedCount = 0;
  }

  get isWaiting() {
    return this.#streams.some((each) => !each.isReady);
  }

  async prepare() {
    for (const each of this.#streams) {
      if (!each.isReady) each.stream = await platform.transformLater?.(each.work, each.input, this.#limit(each.input));
      each.isReady = true;
    }
  }

  /** Keeps only the streams that were unpacked. From now on, any other is one that cannot be. */
  settle() {
    this.#streams = this.#streams.filter((each) => each.stream);
    this.#isSettled = true;
  }

  /**
   * @param {number} request @param {Uint8Array} input A view of the module's memory.
   * @returns {Stream | undefined} Undefined if that cannot be done here.
   */
  answer(request, input) {
    const work = REQUESTS[request];
    if (this.failure) return NOTHING;
    if (work === "read") return fileAsStream(this.folder?.read(platform.decode(input)));
    if (work === "zlib" && startsWrong(input)) return NOTHING;
    const stream = platform.transform ? platform.transform(work, input, this.#limit(input)) : this.#recall(work, input);
    if (stream?.state === "too_large")
      this.failure = refusal("limit", `compressed data unpacks to more than ${this.#limit(input)} bytes`);
    this.#largestInput = Math.max(this.#largestInput, input.length);
    const mostDamaged = FREE_DAMAGED_STREAMS + this.#largestInput / BYTES_PER_DAMAGED_STREAM;
    if (stream?.state === "damaged" && ++this.#damagedCount > mostDamaged)
      this.failure = refusal("limit", "too much of the file only looks like compressed data");
    return stream;
  }

  /** @param {Uint8Array} input */
  #limit(input) {
    return Math.min(this.maxInput + MAX_EXPANSION * input.length, LARGEST_STREAM);
  }

  /** @param {Work} work @param {Uint8Array} input @returns {Stream | undefined} */
  #recall(work, input) {
    const known = this.#streams.find((each) => each.work === work && areEqual(each.input, input));
    if (known?.isReady) return known.stream;
    if (!known && !this.#isSettled && this.#streams.filter((each) => !each.stream).length < MOST_WAITING)
      this.#streams.push({ work, input: input.slice(), isReady: false });
    // A page goes on to ask for its other streams only if this one seems done.
    return work === "pack" ? { ...NOTHING, state: "whole" } : undefined;
  }
}
