// Finds the shaders in dropped files, and describes each for the list.
import { openArchive, UnshadeError } from "unshade";
import { inMebibytes, LARGEST_FILE, MOST_KEPT, MOST_NESTING, OverLimit } from "./limits.js";
import { noteOf, noteOfError } from "./notes.js";
import { Budget, entriesOf } from "./unpack.js";
/** @import { Shader } from "unshade" */
/** @import { Dropped, Found, Progress } from "../messages.js" */
/** @import { Bytes } from "./unpack.js" */

/** A part of the progress bar. @typedef {{start: number, width: number}} Span */

const MILLISECONDS_A_REPORT = 150;
const FILES_READ_AHEAD = 32;
const LARGEST_READ_AHEAD = 1 << 20;

/** @param {Span} span @param {number} index @param {number} count */
const partOf = ({ start, width }, index, count) => ({
  start: start + (width * index) / count,
  width: width / count,
});

/** @param {Shader} shader */
function bindingNames(shader) {
  try {
    return shader.reflect().resources.map((resource) => resource.name ?? "");
  } catch (error) {
    // The shader's own page says why it has no reflection.
    if (error instanceof UnshadeError) return [];
    throw error;
  }
}

/** @param {Shader} shader */
function describe(shader) {
  const info = shader.info();
  const stages = [...new Set(info.entry_points.map((entry) => entry.stage))];
  const wrappers = info.wrappers?.map((wrapper) => wrapper.kind) ?? [];
  return {
    format: shader.format,
    stage: stages.length > 1 ? `${stages.length} stages` : (stages[0] ?? info.contents),
    size: info.size,
    instructions: info.instruction_count,
    keywords: [info.profile ?? "", ...stages, ...info.entry_points.map((entry) => entry.name ?? "")].concat(
      bindingNames(shader),
    ),
    isWrapped: wrappers.length > 0,
    isDebugFile: wrappers.includes("pdb") || wrappers.includes("reflection"),
    isRootSignature: info.contents === "root signature",
  };
}

class Loader {
  /** What the page has not been told yet. @type {Progress} */
  #news = { found: [], remarks: [], passedOver: 0, share: 0, current: "" };
  #toldAt = -Infinity;
  #kept = 0;

  /** @param {(progress: Progress) => void} tell */
  constructor(tell) {
    this.tell = tell;
  }

  get isFull() {
    return this.#kept > MOST_KEPT;
  }

  flush() {
    this.tell(this.#news);
    this.#news = { ...this.#news, found: [], remarks: [], passedOver: 0 };
    this.#toldAt = performance.now();
  }

  /** A large file is announced at once, since it may be the one that is cancelled. */
  #reach(/** @type {string} */ current, /** @type {Span} */ { start }, size = 0) {
    Object.assign(this.#news, { current, share: start });
    if (size > LARGEST_READ_AHEAD || performance.now() - this.#toldAt > MILLISECONDS_A_REPORT) this.flush();
  }

  /** @param {Found} found */
  #keep(found) {
    this.#news.found.push(found);
    this.#kept += found.bytes.length;
    if (this.isFull)
      throw new OverLimit(`the shaders take over ${inMebibytes(MOST_KEPT)}, so the rest were not read`);
  }

  /** @param {string} name @param {string} text */
  #passOver(name, text) {
    this.#news.remarks.push({ name, text });
    this.#news.passedOver++;
  }

  /** @param {string} name @param {unknown} error */
  #fail(name, error, size = 0) {
    const { text, line } = noteOfError(error);
    const problem = line ? `line ${line}: ${text}` : text;
    this.#news.found.push({ name, bytes: new Uint8Array(), size, keywords: [], problem });
  }

  /** @param {string} name @param {Bytes} bytes @param {Span} span */
  async #addMembers(name, bytes, span) {
    const onWarning = (/** @type {Parameters<typeof noteOf>[0]} */ warning) =>
      void this.#news.remarks.push({ name, text: noteOf(warning).text, isWarning: true });
    const { kind, members } = await openArchive(bytes, { maxInput: LARGEST_FILE, onWarning });
    if (!members.length) return this.#passOver(name, "it holds no shader");
    for (const [index, member] of members.entries()) {
      const label = member.name ? `${name}(${member.name})` : name;
      this.#reach(label, partOf(span, index, members.length));
      let found;
      try {
        // A shader's warnings are shown with it.
        const shader = await member.open({ onWarning() {} });
        const facts = describe(shader);
        found =
          kind === "shader" ? { ...facts, bytes } : { ...facts, bytes: shader.bytes(), isWrapped: true };
      } catch (error) {
        this.#fail(label, error, member.size);
        continue;
      }
      this.#keep({ ...found, name: label });
    }
  }

  /** @param {string} name @param {() => Promise<Bytes>} read @param {Budget} budget @param {Span} span */
  async add(name, read, budget, span, depth = 0) {
    let size = 0;
    try {
      const bytes = await read();
      this.#reach(name, span, (size = bytes.length));
      const entries = entriesOf(bytes, budget);
      if (!entries) return await this.#addMembers(name, bytes, span);
      if (depth === MOST_NESTING) throw new Error(`archives are nested more than ${MOST_NESTING} deep`);
      if (!entries.length) this.#passOver(name, "the archive is empty");
      for (const [index, entry] of entries.entries()) {
        const part = partOf(span, index, entries.length);
        if (entry.name === undefined) {
          // Damage to a gzip file goes under that file's own name.
          const inside = await entry.read();
          await this.add(name.replace(/\.gz$/i, ""), async () => inside, budget, part, depth + 1);
        } else {
          await this.add(`${name}/${entry.name}`, entry.read, budget, part, depth + 1);
        }
      }
    } catch (error) {
      if (error instanceof OverLimit && depth > 0) throw error;
      if (error instanceof UnshadeError && error.cause === "format") this.#passOver(name, error.reason);
      else this.#fail(name, error, size);
    }
  }
}

/** @param {Blob} file */
async function readFile(file) {
  if (file.size > LARGEST_FILE)
    throw new Error(
      `it is over ${inMebibytes(LARGEST_FILE)}; take its shaders out with "unshade scan -o DIR"`,
    );
  return new Uint8Array(await file.arrayBuffer());
}

/** @param {Dropped[]} files @param {(progress: Progress) => void} tell */
export async function load(files, tell) {
  const loader = new Loader(tell);
  /** Opening a small file takes longer than looking at it. @type {Map<number, Promise<Bytes>>} */
  const early = new Map();
  for (const [index, { name, file }] of files.entries()) {
    for (let next = index; next < Math.min(index + FILES_READ_AHEAD, files.length); next++) {
      if (early.has(next) || files[next].file.size > LARGEST_READ_AHEAD) continue;
      const reading = readFile(files[next].file);
      reading.catch(() => {}); // It is reported in its turn.
      early.set(next, reading);
    }
    const read = () => early.get(index) ?? readFile(file);
    await loader.add(name, read, new Budget(file.size), partOf({ start: 0, width: 1 }, index, files.length));
    early.delete(index);
    if (loader.isFull) break;
  }
  loader.flush();
}
