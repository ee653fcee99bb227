// One instance of the WebAssembly module, with the functions of bindings/bridge/bridge.h.
import { platform } from "./platform.js";
import { decodeText, encodeText } from "./text.js";
/** @import { Host } from "./host.js" */

/**
 * @typedef {{id: number, kind: string, repeats: boolean, required: boolean}} OptionRow
 * @typedef {{id: number, gives: string, options: Record<string, OptionRow>}} VerbRow
 * @typedef {{version: string, verbs: Record<string, VerbRow>}} Table
 * @typedef {object} Outcome
 * @property {boolean} failed
 * @property {string} messages
 * @property {any} output Bytes for a verb that gives a binary, and text otherwise.
 * @property {Uint8Array<ArrayBuffer>[]} attachments
 * @property {number} handle
 */

const [MESSAGES, OUTPUT, FIRST_ATTACHMENT] = [0, 1, 2];
const [FAILED, DONE, UNSUPPORTED] = [0, 1, 2];
const REPLY_SIZE = 1 << 20;
// libc's snprintf links these, and never calls them.
const BAD_DESCRIPTOR = 8;
const NO_FILES = Object.fromEntries(["fd_close", "fd_seek", "fd_write"].map((name) => [name, () => BAD_DESCRIPTOR]));

export class Instance {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  #bridge;
  #memory;
  #bytes = new Uint8Array();
  #call;
  /** @type {Host | undefined} */
  #host;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    const imports = { unshade: { host: this.#answer.bind(this) }, wasi_snapshot_preview1: NO_FILES };
    const { exports } = new WebAssembly.Instance(module, imports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#bridge = /** @type {any} */ (exports);
    this.#bridge._initialize();
    this.#call = this.#bridge.create_call(Math.random() * 2 ** 32);
  }

  /** @returns {Table} */
  readTable() {
    return JSON.parse(this.run({ id: 0, gives: "record" }, []).output);
  }

  /**
   * @param {Pick<VerbRow, "id" | "gives">} verb
   * @param {{id: number, value: string | Uint8Array | {handle: number}}[]} values
   * @param {Host} [host]
   * @returns {Outcome}
   */
  run(verb, values, host) {
    const bridge = this.#bridge;
    const call = this.#call;
    bridge.bridge_begin(call, verb.id);
    for (const { id, value } of values) {
      if (typeof value === "string") this.#put(id, encodeText(value));
      else if (value instanceof Uint8Array) this.#put(id, value);
      else bridge.bridge_put_handle(call, id, value.handle);
    }
    this.#host = host;
    const failed = bridge.bridge_run(call) !== 0;
    this.#host = undefined;
    const attachments = [];
    for (let index = FIRST_ATTACHMENT; bridge.bridge_result(call, index); index++)
      attachments.push(this.#result(index).slice());
    return {
      failed,
      messages: bridge.bridge_result_size(call, MESSAGES) ? platform.decode(this.#result(MESSAGES)) : "",
      output: verb.gives === "binary" ? this.#result(OUTPUT).slice() : decodeText(this.#result(OUTPUT)),
      attachments,
      handle: bridge.bridge_take_handle(call),
    };
  }

  /** @param {number} handle */
  close(handle) {
    this.#bridge.bridge_close(handle);
  }

  /** Growing the memory empties every view of it. */
  #heap() {
    return this.#bytes.length ? this.#bytes : (this.#bytes = new Uint8Array(this.#memory.buffer));
  }

  /** Addresses and sizes past 2 GiB arrive as negative numbers. @param {number} address @param {number} size */
  #view(address, size) {
    return this.#heap().subarray(address >>> 0, (address >>> 0) + (size >>> 0));
  }

  /** @param {number} option @param {Uint8Array} bytes */
  #put(option, bytes) {
    // The bridge refuses the largest size, and a larger one would wrap around.
    const room = this.#bridge.bridge_put(this.#call, option, Math.min(bytes.length, 2 ** 32 - 1));
    if (room && bytes.length) this.#heap().set(bytes, room >>> 0);
  }

  /** @param {number} index */
  #result(index) {
    return this.#view(
      this.#bridge.bridge_result(this.#call, index),
      this.#bridge.bridge_result_size(this.#call, index),
    );
  }

  /** @param {number} call @param {number} request @param {number} data @param {number} size @param {number} used */
  #answer(call, request, data, size, used) {
    const stream = this.#host?.answer(request, this.#view(data, size));
    if (!stream) return UNSUPPORTED;
    for (let at = 0; at < stream.bytes.length; at += REPLY_SIZE) {
      const piece = stream.bytes.subarray(at, at + REPLY_SIZE);
      const room = this.#bridge.bridge_reply(call, piece.length);
      if (!room) break;
      this.#heap().set(piece, room >>> 0);
    }
    new DataView(this.#memory.buffer).setUint32(used >>> 0, stream.used, true);
    return stream.state === "whole" ? DONE : FAILED;
  }
}
