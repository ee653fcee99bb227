import { Call } from "./call.js";
import { platform } from "./platform.js";
/** @import * as Options from "./generated/options.js" */
/** @import * as Records from "./generated/records.js" */
/** @import { Bytes } from "./values.js" */

/**
 * A record, or the program's text if the options say `text: true`.
 * @template {boolean} AsText
 * @template Parsed
 * @typedef {AsText extends true ? string : Parsed} Shown
 */

/**
 * The call that opened each shader, for the other modules.
 * @type {(shader: unknown) => Call}
 */
export let openingOf;

/** @param {{output: string}} outcome @param {{text?: boolean}} [options] @returns {any} */
export function shown({ output }, options) {
  return options?.text ? output : JSON.parse(output);
}

/** An opened shader. It never changes, and needs no closing. Edits give a new file's bytes. */
export class Shader {
  #opening;

  static {
    openingOf = (shader) => {
      if (typeof shader === "object" && shader && #opening in shader) return shader.#opening;
      throw new TypeError("a shader is needed here, as `await open(bytes)` gives");
    };
  }

  /**
   * Use `open` to make one.
   * @param {Call} opening @param {{format: string, file?: string, member?: string}} names
   */
  constructor(opening, names) {
    if (!(opening instanceof Call)) throw new TypeError("use `await open(bytes)` to make a shader");
    this.#opening = opening;
    /** As in JSON, such as "spirv" or "dxil". @readonly */
    this.format = names.format;
    /** @readonly */
    this.file = names.file;
    /** Its name in an archive. @readonly */
    this.member = names.member;
    Object.freeze(this);
  }

  /** The shader itself, without any wrapper. @returns {Uint8Array<ArrayBuffer>} */
  bytes() {
    return this.#run("data").output;
  }

  /** The listing, as `unshade dis` prints it. @param {Options.List} [options] @returns {string} */
  list(options) {
    return this.#run("list", options).output;
  }

  /**
   * The same, as the bytes that the program writes.
   * @param {Options.List} [options] @returns {Uint8Array<ArrayBuffer>}
   */
  listBytes(options) {
    return this.#call("list", options).givingBytes().run().output;
  }

  /** The control-flow graph, in Graphviz's DOT. @param {Options.Cfg} [options] @returns {string} */
  cfg(options) {
    return this.#run("cfg", options).output;
  }

  /**
   * Its entry points, resources and layouts.
   * @template {boolean} [AsText=false] @param {Options.Reflect<AsText>} [options]
   * @returns {Shown<AsText, Records.Reflection>}
   */
  reflect(options) {
    return shown(this.#run("reflect", options), options);
  }

  /**
   * What the file is, and how it was built.
   * @template {boolean} [AsText=false] @param {Options.Info<AsText>} [options]
   * @returns {Shown<AsText, Records.Info>}
   */
  info(options) {
    return shown(this.#run("info", options), options);
  }

  /**
   * Throws if the shader is damaged, or its digest is wrong.
   * @template {boolean} [AsText=false] @param {Options.Verify<AsText>} [options]
   * @returns {Shown<AsText, Records.Verdict>}
   */
  verify(options) {
    return shown(this.#run("verify", options), options);
  }

  /**
   * The source line of each instruction.
   * @template {boolean} [AsText=false] @param {Options.Lines<AsText>} [options]
   * @returns {Shown<AsText, Records.Lines>}
   */
  lines(options) {
    return shown(this.#run("lines", options), options);
  }

  /**
   * Its instructions, counted by class.
   * @template {boolean} [AsText=false] @param {Options.Stats<AsText>} [options]
   * @returns {Shown<AsText, Records.Stats>}
   */
  stats(options) {
    return shown(this.#run("stats", options), options);
  }

  /**
   * The embedded source files and the compiler's arguments.
   * @template {boolean} [AsText=false] @param {Options.Sources<AsText>} [options]
   * @returns {Shown<AsText, Records.Sources>}
   */
  sources(options) {
    return shown(this.#run("sources", options), options);
  }

  /**
   * The contents of the files that `sources` names, in the same order.
   * @param {import("./options.js").CommonOptions} [options] @returns {Uint8Array<ArrayBuffer>[]}
   */
  sourceTexts(options) {
    return this.#run("sources", options).attachments;
  }

  /**
   * The container's parts.
   * @template {boolean} [AsText=false] @param {Options.Parts<AsText>} [options]
   * @returns {Shown<AsText, Records.Parts>}
   */
  parts(options) {
    return shown(this.#run("parts", options), options);
  }

  /**
   * What a part holds. Each kind of part has its own keys.
   * @template {boolean} [AsText=false] @param {string} name @param {Options.ShowPart<AsText>} [options]
   * @returns {Shown<AsText, Record<string, any>>}
   */
  showPart(name, options) {
    return shown(this.#run("showPart", options, { name }), options);
  }

  /** @param {string} name @param {Options.GetPart} [options] @returns {Uint8Array<ArrayBuffer>} */
  getPart(name, options) {
    return this.#run("getPart", options, { name }).output;
  }

  /** A page of HTML that shows the shader. @param {Options.Report} [options] @returns {Promise<string>} */
  async report(options) {
    return (await this.#call("report", options).runWaiting()).output;
  }

  /**
   * What that page draws. Its form is the page's own, and may change in any release.
   * @param {Options.PageData} [options] @returns {{facts: any, listing: string}}
   */
  pageData(options) {
    const { output, attachments } = this.#run("pageData", options);
    return { facts: JSON.parse(output), listing: platform.decode(attachments[0]) };
  }

  /**
   * Removes what the options name, or else debug data.
   * @param {Options.Strip} [options] @returns {Uint8Array<ArrayBuffer>}
   */
  strip(options) {
    return this.#run("strip", options).output;
  }

  /**
   * Moves resources, as in {albedo: "1:4", "t*": "+16"}. The options move inputs and outputs.
   * @param {Options.Pairs} moves @param {Omit<Options.Rebind, "move">} [options] @returns {Uint8Array<ArrayBuffer>}
   */
  rebind(moves, options) {
    return this.#run("rebind", options, { move: moves }).output;
  }

  /**
   * Fixes each specialization constant, at this value or at its default.
   * @param {Options.Pairs} [values] @param {Omit<Options.Specialize, "specialize">} [options]
   * @returns {Uint8Array<ArrayBuffer>}
   */
  specialize(values, options) {
    return this.#run("specialize", options, { specialize: values }).output;
  }

  /** Writes the container's digest. @param {Options.Sign} [options] @returns {Uint8Array<ArrayBuffer>} */
  sign(options) {
    return this.#run("sign", options).output;
  }

  /**
   * Adds or replaces a part.
   * @param {string} name @param {Bytes} data @param {Options.SetPart} [options] @returns {Uint8Array<ArrayBuffer>}
   */
  setPart(name, data, options) {
    return this.#run("setPart", options, { name, data }).output;
  }

  /** @param {string} name @param {Options.RemovePart} [options] @returns {Uint8Array<ArrayBuffer>} */
  removePart(name, options) {
    return this.#run("removePart", options, { name }).output;
  }

  /** @param {string} verb @param {object} [options] @param {object} [operands] */
  #call(verb, options, operands) {
    const shader = this.#opening.opened;
    return new Call(verb, operands ? { shader, ...operands } : { shader }, options, this.#opening);
  }

  /** @param {string} verb @param {object} [options] @param {object} [operands] */
  #run(verb, options, operands) {
    return this.#call(verb, options, operands).run();
  }
}
