// The functions that take a file: each starts the module if need be.
import { Call, init, isStarted } from "./call.js";
import { platform } from "./platform.js";
import { openingOf, Shader } from "./shader.js";
import { encodeText, withoutUtf16 } from "./text.js";
import { folderOf, load } from "./values.js";
/** @import * as Options from "./generated/options.js" */
/** @import * as Records from "./generated/records.js" */
/** @import { CommonOptions } from "./options.js" */
/** @import { Bytes, Folder, FolderInput, Input } from "./values.js" */

/**
 * @typedef {object} DebugOption
 * @property {Input | DebugFolder} [debug] The shader's PDB or reflection file, or a folder that has it.
 */

/** @type {WeakMap<object, {folder: Folder, opening: Call}>} */
const debugFolders = new WeakMap();

/** A folder of PDBs and reflection files, for the option `debug`. Use `openDebugFolder` to make one. */
export class DebugFolder {
  /** @param {Folder} folder */
  constructor(folder) {
    const paths = folder.paths();
    const opening = new Call("openDebugFolder", { paths });
    opening.run();
    debugFolders.set(this, { folder, opening });
    /** @readonly */
    this.fileCount = paths.length;
  }
}

/**
 * The files that the search for a shader's debug data reads. The shader keeps them, so that it does not depend on the
 * folder afterwards.
 * @param {(debug: object) => Call} begin @param {{folder: Folder, opening: Call}} from
 */
async function findDebugFiles(begin, { folder, opening }) {
  const fewFiles = 8;
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  const call = begin({ debugFolder: opening.opened });
  let most = fewFiles;
  call.host.folder = {
    read(path) {
      const bytes = folder.read(path);
      if (bytes && files.size < most) files.set(path, new Uint8Array(bytes));
      return bytes;
    },
  };
  const outcome = await call.attemptWaiting();
  if (outcome.failed) call.finish(outcome);
  // A search that had to index the whole folder reads only the likely files the next time.
  if (files.size === most) {
    files.clear();
    most = Infinity;
    call.attempt();
  }
  return { root: folder.root, paths: () => [...files.keys()], read: (/** @type {string} */ path) => files.get(path) };
}

/** @param {object} operands @param {DebugOption & CommonOptions} options @param {Call} [earlier] */
async function beginWithDebug(operands, { debug, ...options }, earlier) {
  /** @param {object} more */
  const begin = (more) => new Call("open", { ...operands, ...more }, options, earlier);
  const folder = debugFolders.get(/** @type {object} */ (debug));
  if (!folder) {
    const { data, file } = await load(/** @type {Input} */ (debug), "debug");
    return begin({ debug: withoutUtf16(data, file), debugFile: "debugFile" in options ? undefined : file });
  }
  const files = await findDebugFiles(begin, folder);
  const call = begin({ debugFolder: debugFolders.get(new DebugFolder(files))?.opening.opened });
  call.host.folder = files;
  return call;
}

let lastNames = { json: "", parsed: { format: "" } };

/** A batch's shaders mostly have just a format, so this seldom has to parse. @param {string} json */
function parseNames(json) {
  if (json !== lastNames.json) lastNames = { json, parsed: JSON.parse(json) };
  return lastNames.parsed;
}

/** @param {Call} call */
async function finishInBrowser(call) {
  const names = parseNames((await call.runWaiting()).output);
  if (names.format !== "spirv") {
    // A listing cannot wait for a browser to unpack the embedded source, so that is done now.
    const sources = new Call("sources", { shader: call.opened }, null, call);
    await sources.attemptWaiting();
    call.host = sources.host;
  }
  return new Shader(call, names);
}

/** @param {Call} call */
function finishOpening(call) {
  return platform.transform ? new Shader(call, parseNames(call.run().output)) : finishInBrowser(call);
}

/**
 * This waits only if it must, since a small shader takes only microseconds.
 * @param {object} operands @param {DebugOption & CommonOptions} [options] @param {Call} [earlier]
 */
function openShader(operands, options, earlier) {
  if (options?.debug) return beginWithDebug(operands, options, earlier).then(finishOpening);
  return finishOpening(new Call("open", operands, options, earlier));
}

/**
 * Opens a shader of any format, in any wrapper. The bytes are copied.
 * @param {Input} input @param {Options.Open & DebugOption} [options] @returns {Promise<Shader>}
 */
export async function open(input, options) {
  const loading = load(input, "the shader");
  const { data, file } = loading instanceof Promise ? await loading : loading;
  if (!isStarted()) await init();
  return openShader(
    { data: withoutUtf16(data, options?.file ?? file), file: options?.file ? undefined : file },
    options,
  );
}

/**
 * @typedef {object} Member
 * @property {string} [name] A file that is just one shader has one member, with no name.
 * @property {number} [offset] In the file, unless it had to be decoded or unpacked.
 * @property {number} size
 * @property {(options?: DebugOption & CommonOptions) => Promise<Shader>} open
 */
/**
 * @typedef {object} Archive
 * @property {"shader" | "arrays" | "effect" | "library" | "scanned"} kind
 * @property {Member[]} members
 * @property {{name: string, members: number[], incomplete: boolean}[]} passes An effect's, with indexes of members.
 */

/**
 * Lists the shaders of an effect, a library, a header with several arrays, or any other file.
 * @param {Input} input @param {Options.OpenArchive} [options] @returns {Promise<Archive>}
 */
export async function openArchive(input, options) {
  const call = await beginOnFile("openArchive", input, options);
  /** @type {Archive} */
  const archive = JSON.parse((await call.runWaiting()).output);
  archive.members.forEach((member, index) =>
    Object.defineProperty(member, "open", {
      value: async (/** @type {DebugOption} */ given) => openShader({ archive: call.opened, index }, given, call),
    }),
  );
  return archive;
}

/** @param {FolderInput} files @returns {Promise<DebugFolder>} */
export async function openDebugFolder(files) {
  const folder = folderOf(files, "the debug folder");
  await init();
  return new DebugFolder(folder);
}

/**
 * Turns a listing back into a binary. A string is the listing itself, not a path.
 * @param {string | Bytes | Blob} listing @param {Options.Assemble & {like?: Shader}} [options]
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function assemble(listing, options) {
  const like = options?.like ? openingOf(options.like) : undefined;
  const input = typeof listing === "string" ? encodeText(listing) : listing;
  const call = await beginOnFile("assemble", input, { ...options, like: like?.opened }, like);
  return call.run().output;
}

/**
 * Finds the shaders in any bytes.
 * @template {boolean} [AsText=false] @param {Input} input @param {Options.Scan<AsText>} [options]
 * @returns {Promise<import("./shader.js").Shown<AsText, (Records.Find & {data: Uint8Array<ArrayBuffer>})[]>>}
 */
export async function scan(input, options) {
  const call = await beginOnFile("scan", input, options);
  const { output, attachments } = await call.runWaiting();
  if (options?.text) return output;
  const lines = output.split("\n");
  return /** @type {any} */ (attachments.map((data, index) => ({ ...JSON.parse(lines[index]), data })));
}

/** @param {string} verb @param {Input} input @param {Record<string, any>} [options] @param {Call} [earlier] */
async function beginOnFile(verb, input, options, earlier) {
  const { data, file } = await load(input, "the input");
  await init();
  const name = options?.file ?? file;
  // A scan takes any bytes, and gives offsets in them.
  const operands = { data: verb === "scan" ? data : withoutUtf16(data, name) };
  return new Call(verb, operands, { ...options, file: name }, earlier);
}
