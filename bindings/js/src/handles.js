// Keeps the module's memory bounded without help from the caller or the garbage collector, which does not see that
// memory and runs no finalizer during a busy loop.
//
// What is opened keeps, in JavaScript, all that it takes to open it again. The module holds only the last few that
// were used. So an instance can also be thrown away at any time, as it is after a trap.
import { Instance } from "./instance.js";
/** @import { Host } from "./host.js" */
/** @import { Outcome, VerbRow } from "./instance.js" */

/** @typedef {{id: number, value: string | Uint8Array | Resource}} Value */

const MOST_HANDLES = 32;
const MOST_BYTES = 64 << 20;
// However large they are, so that going back and forth between two archives does not scan them again.
const FEWEST_HANDLES = 4;

/** A shader, an archive or a debug folder. */
export class Resource {
  /** Zero while the module does not hold it. */
  handle = 0;
  size = 0;
  /** The archive that must stay open while this is. @type {Resource | undefined} */
  parent;

  /** @param {VerbRow} verb @param {Value[]} values @param {Host} host */
  constructor(verb, values, host) {
    this.verb = verb;
    this.values = values;
    this.host = host;
    for (const { id, value } of values) {
      if (value instanceof Uint8Array) this.size += value.length;
      else if (value instanceof Resource && id === verb.options.archive?.id) this.parent = value;
    }
  }
}

export class Handles {
  #module;
  /** @type {Instance | undefined} */
  #instance;
  /** By last use. An archive comes after its members, so it is closed after them. @type {Set<Resource>} */
  #held = new Set();
  /** @type {Resource | undefined} */
  #newest;
  #size = 0;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  get instance() {
    return (this.#instance ??= new Instance(this.#module));
  }

  /**
   * @param {VerbRow} verb @param {Value[]} values @param {Host} host
   * @param {Resource} [opened] Takes the handle that the verb gives.
   * @returns {Outcome}
   */
  run(verb, values, host, opened) {
    try {
      const outcome = this.#run(verb, values, host, opened);
      this.#trim();
      return outcome;
    } catch (error) {
      // The C code was left halfway, so nothing in its memory can be trusted.
      this.reset();
      throw error;
    }
  }

  reset() {
    for (const resource of this.#held) resource.handle = 0;
    this.#held.clear();
    this.#size = 0;
    this.#instance = this.#newest = undefined;
  }

  /** @param {Resource} resource */
  close(resource) {
    if (!this.#held.delete(resource)) return;
    this.instance.close(resource.handle);
    this.#size -= resource.size;
    resource.handle = 0;
    if (resource === this.#newest) this.#newest = undefined;
  }

  /** @param {VerbRow} verb @param {Value[]} values @param {Host} host @param {Resource} [opened] @returns {Outcome} */
  #run(verb, values, host, opened) {
    for (const { value } of values) {
      if (!(value instanceof Resource)) continue;
      if (value.handle) {
        this.#touch(value);
      } else {
        const again = this.#run(value.verb, value.values, value.host, value);
        if (again.failed) return again;
      }
    }
    host.begin();
    const outcome = this.instance.run(verb, values, host);
    if (opened && outcome.handle) {
      opened.handle = outcome.handle;
      this.#size += opened.size;
      this.#touch(opened);
    }
    return outcome;
  }

  /** @param {Resource} resource */
  #touch(resource) {
    if (resource === this.#newest) return;
    this.#held.delete(resource);
    this.#held.add((this.#newest = resource));
    if (resource.parent) this.#touch(resource.parent);
  }

  #trim() {
    for (const oldest of this.#held) {
      if (this.#held.size <= (this.#size > MOST_BYTES ? FEWEST_HANDLES : MOST_HANDLES)) break;
      this.close(oldest);
    }
  }
}
