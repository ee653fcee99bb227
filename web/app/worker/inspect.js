// The jobs behind each view. Every export is one.
import * as unshade from "unshade";
import { LARGEST_FILE } from "./limits.js";
import { noteOf, noteOfError } from "./notes.js";
/** @import { Note, Outcome, Source } from "../messages.js" */

/** @type {unshade.DebugFolder | undefined} */
let debug;

/** Opens shaders for one job, and gathers their warnings. */
class Opener {
  /** @type {Note[]} */
  warnings = [];

  /** @param {Note} note */
  warn(note) {
    if (!this.warnings.some((each) => each.text === note.text && each.line === note.line))
      this.warnings.push(note);
  }

  /** @param {Source} source @param {unshade.DebugFolder} [folder] */
  open({ name, bytes }, folder) {
    return unshade.open(bytes, {
      file: name,
      debug: folder,
      maxInput: LARGEST_FILE,
      onWarning: (warning) => this.warn(noteOf(warning)),
    });
  }

  /** A shader whose debug file is not there is still worth showing. @param {Source} source */
  async openWithDebugFile(source) {
    if (!debug || source.isDebugFile || source.isRootSignature) return this.open(source);
    try {
      return await this.open(source, debug);
    } catch (error) {
      const shader = await this.open(source);
      if (!(error instanceof unshade.UnshadeError)) throw error;
      // Most formats have no debug files, and most shaders were dropped without one.
      if (error.cause !== "unsupported" && (error.cause !== "not_found" || error.reason.includes(";")))
        this.warn({ text: `no debug file was joined to ${source.name}: ${error.reason}` });
      return shader;
    }
  }

  /** @param {Source[]} sources */
  async openAll(sources) {
    const shaders = [];
    for (const source of sources) shaders.push(await this.openWithDebugFile(source));
    return shaders;
  }
}

/** @template Value @param {(opener: Opener) => Promise<Value>} work @returns {Promise<Outcome<Value>>} */
async function attempt(work) {
  const opener = new Opener();
  try {
    return { value: await work(opener), warnings: opener.warnings };
  } catch (error) {
    return { error: noteOfError(error), warnings: opener.warnings };
  }
}

/** @param {Source[]} files */
export async function useDebugFiles(files) {
  const folder = new Map(files.map(({ name, bytes }) => [name, bytes]));
  debug = files.length ? await unshade.openDebugFolder(folder) : undefined;
}

/** @param {Source} source */
export const pageData = (source) =>
  attempt(async (opener) => (await opener.openWithDebugFile(source)).pageData());

/** @param {Source} source */
export const bareBytes = (source) => attempt(async (opener) => (await opener.open(source)).bytes());

/** @param {Source[]} pair @param {boolean} code */
export const diff = (pair, code) =>
  attempt(async (opener) => {
    const [before, after] = await opener.openAll(pair);
    return unshade.diff(before, after, { code });
  });

/** @param {Source[]} sources */
export const check = (sources) =>
  attempt(async (opener) => {
    const [root, ...others] = sources.filter((each) => each.isRootSignature);
    if (others.length) throw new Error("a pipeline has only one root signature");
    const stages = await opener.openAll(sources.filter((each) => each !== root));
    return unshade.check(stages, { rootSignature: root?.bytes, rootSignatureFile: root?.name });
  });

/** @param {Source[]} sources */
export const layout = (sources) =>
  attempt(async (opener) =>
    unshade.layout(await opener.openAll(sources.filter((each) => !each.isRootSignature))),
  );

// An edit is of the file as it is, so these two join no debug file.

/** @param {Source} source */
export const listing = (source) => attempt(async (opener) => (await opener.open(source)).listBytes());

/** @param {Source} source @param {Uint8Array} text @param {boolean} force */
export const assemble = (source, text, force) =>
  attempt(async (opener) => unshade.assemble(text, { like: await opener.open(source), force }));
