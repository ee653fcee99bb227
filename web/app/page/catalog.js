// The shaders that the page holds, and which of them are chosen.
import { words } from "report";
/** @import { Found, Source } from "../messages.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} Additions
 * @property {number} id
 * @property {string} formatTitle
 * @property {string} haystack What the filter searches, in lower case.
 * @property {boolean} isSample
 * @property {Draft} [draft]
 * @typedef {Found & Additions} Item
 */

/** @param {Uint8Array} a @param {Uint8Array} b */
const areEqual = (a, b) => a.length === b.length && a.every((byte, index) => byte === b[index]);

/** Only what a worker needs is copied to it. @param {Item} item @returns {Source} */
export const sourceOf = ({ name, bytes, isDebugFile, isRootSignature }) => ({
  name,
  bytes,
  isDebugFile,
  isRootSignature,
});

/** It sends "change" when items come or go, and "mark" when one is chosen or edited. */
export class Catalog extends EventTarget {
  /** @type {Map<string, Item>} */
  #byName = new Map();
  /** The number that the last shader of each name got. @type {Map<string, number>} */
  #repeats = new Map();
  #lastId = 0;
  /** In the order that they were chosen. @type {Set<Item>} */
  chosen = new Set();

  get items() {
    return [...this.#byName.values()];
  }

  get unsaved() {
    return this.items.filter((item) => item.draft?.isUnsaved);
  }

  /** @param {string} name */
  named(name) {
    return this.#byName.get(name);
  }

  /** @param {number} id */
  withId(id) {
    return this.items.find((item) => item.id === id);
  }

  /**
   * A shader that is there already is not added again. Another build of it gets a number, so the two can be compared.
   * @param {Found} found @returns {Item}
   */
  add(found, isSample = false) {
    const numbered = (/** @type {number} */ number) =>
      number > 1 ? `${found.name} (${number})` : found.name;
    let number = this.#repeats.get(found.name) ?? 1;
    for (let other; (other = this.#byName.get(numbered(number))); number++)
      if (other.problem === found.problem && areEqual(other.bytes, found.bytes)) return other;
    if (number > 1) this.#repeats.set(found.name, number);
    const name = numbered(number);
    const formatTitle = found.format === "spirv" ? "SPIR-V" : (found.format?.toUpperCase() ?? "");
    const stage = found.problem ? "unreadable" : words(found.stage ?? "");
    const haystack = [name, found.format, formatTitle, stage, ...found.keywords].join("\n").toLowerCase();
    const item = { ...found, name, stage, formatTitle, haystack, isSample, id: ++this.#lastId };
    this.#byName.set(name, item);
    return item;
  }

  /** @param {Item[]} items */
  remove(items) {
    for (const item of items) {
      this.#byName.delete(item.name);
      this.chosen.delete(item);
    }
    this.#repeats.clear();
    this.announce();
  }

  /** @param {Item} item */
  toggle(item) {
    if (!this.chosen.delete(item) && !item.problem) this.chosen.add(item);
    this.dispatchEvent(new Event("mark"));
  }

  /** @param {Item[]} items */
  choose(items) {
    this.chosen = new Set(items);
    this.dispatchEvent(new Event("mark"));
  }

  announce() {
    this.dispatchEvent(new Event("change"));
    this.dispatchEvent(new Event("mark"));
  }
}
