// Starts the module, and runs a verb on it.
import { Handles, Resource } from "./handles.js";
import { Host } from "./host.js";
import { camelCase, parseMessage, refusal, UnshadeError } from "./messages.js";
import { addOptions } from "./options.js";
import { platform } from "./platform.js";
import { bytesOf, folderOf } from "./values.js";
/** @import { Value } from "./handles.js" */
/** @import { OptionRow, Outcome, VerbRow } from "./instance.js" */
/** @import { Message } from "./messages.js" */

/** @type {Handles} */
let handles;
/** @type {Map<string, VerbRow & {rows: Map<string, OptionRow>}>} */
const verbs = new Map();
/** @type {Promise<string> | undefined} */
let starting;

/** @param {Parameters<typeof init>[0]} wasm */
async function start(wasm) {
  const module =
    wasm instanceof WebAssembly.Module ? wasm
    : wasm === undefined || wasm instanceof URL ?
      await platform.compile(wasm ?? new URL("unshade.wasm", import.meta.url))
    : await WebAssembly.compile(new Uint8Array(bytesOf(wasm, "the module")));
  const started = new Handles(module);
  const table = started.instance.readTable();
  for (const [name, verb] of Object.entries(table.verbs)) {
    const rows = new Map(Object.entries(verb.options).map(([option, row]) => [camelCase(option), row]));
    verbs.set(camelCase(name), { ...verb, rows });
  }
  handles = started;
  return table.version;
}

/**
 * Starts the library, and gives its version. The other functions do that themselves, from the package's
 * unshade.wasm, so call this first only to supply the module in another way. Once it has worked, it does nothing.
 * @param {import("./values.js").Bytes | WebAssembly.Module | URL} [wasm]
 * @returns {Promise<string>}
 */
export function init(wasm) {
  return (starting ??= start(wasm).catch((error) => {
    starting = undefined;
    throw error;
  }));
}

export function isStarted() {
  return handles !== undefined;
}

/** @param {Message} warning */
function warnByDefault(warning) {
  platform.warn(warning.message);
}

/** One use of a verb. The caller's code runs only before and after the module does, so it may make calls itself. */
export class Call {
  /** @type {Value[]} */
  #values = [];
  #verb;
  /** What the verb opens, if it does. @type {Resource | undefined} */
  opened;

  /**
   * @param {string} name
   * @param {Record<string, any>} operands The verb's options that JavaScript takes as arguments.
   * @param {Record<string, any> | null} [options] The caller's.
   * @param {{onWarning: (warning: Message) => void, host: Host}} [earlier] What opened the shader or archive.
   */
  constructor(name, operands, options, earlier) {
    const verb = verbs.get(name);
    if (!verb) throw new TypeError(`${name} needs shaders that have been opened`);
    this.#verb = verb;
    /** @type {(warning: Message) => void} */
    this.onWarning = options?.onWarning ?? earlier?.onWarning ?? warnByDefault;
    if (typeof this.onWarning !== "function") throw new TypeError("onWarning must be a function");
    this.host = new Host(options?.maxInput ?? earlier?.host.maxInput, earlier?.host);
    if (options?.sourceDir !== undefined && options.sourceDir !== null) {
      const folder = (this.host.folder = folderOf(options.sourceDir, "sourceDir"));
      options = { ...options, sourceDir: folder.root };
    }
    addOptions(this.#values, name, verb.rows, operands);
    if (options !== undefined && options !== null) addOptions(this.#values, name, verb.rows, options);
    if (verb.gives === "handle") this.opened = new Resource(verb, this.#values, this.host);
  }

  givingBytes() {
    this.#verb = { ...this.#verb, gives: "binary" };
    return this;
  }

  run() {
    return this.finish(this.attempt());
  }

  /** The same, but it waits for what a browser must compress or unpack. */
  async runWaiting() {
    return this.finish(await this.attemptWaiting());
  }

  /** Gives neither warnings nor the verb's error. @returns {Outcome} */
  attempt() {
    if (this.opened) handles.close(this.opened);
    try {
      const outcome = handles.run(this.#verb, this.#values, this.host, this.opened);
      if (!outcome.failed || !outcome.messages.includes('{"cause":"memory"')) return outcome;
      // What the module still holds of other shaders may be what is in the way.
      handles.reset();
      return handles.run(this.#verb, this.#values, this.host, this.opened);
    } catch (error) {
      // Any other error, such as the caller's stack running out, is not the module's.
      if (error instanceof WebAssembly.RuntimeError) throw refusal("internal", `the module stopped: ${error.message}`);
      throw error;
    }
  }

  async attemptWaiting() {
    let outcome = this.attempt();
    while (this.host.isWaiting) {
      await this.host.prepare();
      outcome = this.attempt();
    }
    this.host.settle();
    return outcome;
  }

  /** @param {Outcome} outcome */
  finish(outcome) {
    const { failure } = this.host;
    // A bomb must not cost a scan its other finds.
    if (failure && this.#verb.gives !== "records") throw failure;
    if (failure) {
      const reason = `no more streams are searched: ${failure.reason}`;
      this.onWarning.call(undefined, { message: reason, reason });
    }
    if (outcome.messages)
      for (const line of outcome.messages.trimEnd().split("\n")) {
        const { cause, details } = parseMessage(line);
        if (cause !== "warning") throw new UnshadeError(cause, details);
        this.onWarning.call(undefined, details);
      }
    if (outcome.failed) throw refusal("memory", "out of memory");
    return outcome;
  }
}
