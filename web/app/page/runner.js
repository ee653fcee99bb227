// Runs jobs in a worker, one at a time. WebAssembly cannot be interrupted, so cancelling a job ends its worker.
/** @import { Progress, Source } from "../messages.js" */
/** @import { Jobs } from "../worker/main.js" */

// Most jobs end sooner than a new worker would start.
const MILLISECONDS_OF_GRACE = 200;

export class Runner {
  /** The PDBs and reflection files that shaders may join. Replace the array to change them. @type {Source[]} */
  debugFiles = [];
  /** @type {Source[] | undefined} */
  #sentDebugFiles;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #program;

  /** @param {{address: string, module: Uint8Array}} program */
  constructor(program) {
    this.#program = program;
  }

  /**
   * Once the signal is aborted, it gives no more progress, and rejects.
   * @template {keyof Jobs} Name
   * @param {Name} name @param {Parameters<Jobs[Name]>} operands @param {AbortSignal} signal
   * @param {(progress: Progress) => void} [onProgress]
   * @returns {Promise<Awaited<ReturnType<Jobs[Name]>>>}
   */
  run(name, operands, signal, onProgress) {
    const turn = this.#last.then(async () => {
      if (!this.#worker) await this.#ask("start", [this.#program.module], signal);
      const files = this.debugFiles;
      if (files !== this.#sentDebugFiles) await this.#ask("useDebugFiles", [files], signal);
      this.#sentDebugFiles = files;
      const result = await this.#ask(name, operands, signal, onProgress);
      signal.throwIfAborted();
      return result;
    });
    this.#last = turn.catch(() => {});
    return turn;
  }

  /**
   * @param {string} name @param {unknown[]} operands @param {AbortSignal} signal
   * @param {(progress: Progress) => void} [onProgress]
   */
  async #ask(name, operands, signal, onProgress) {
    signal.throwIfAborted();
    const worker = (this.#worker ??= new Worker(this.#program.address));
    const answered = new AbortController();
    try {
      return await new Promise((resolve, reject) => {
        worker.onerror = (event) => reject(new Error(event.message || "the worker could not be started"));
        worker.onmessage = ({ data }) => {
          if ("failure" in data) reject(new Error(data.failure));
          else if ("result" in data) resolve(data.result);
          else if (!signal.aborted) onProgress?.(data.progress);
        };
        signal.addEventListener(
          "abort",
          () => setTimeout(reject, MILLISECONDS_OF_GRACE, signal.reason),
          answered,
        );
        worker.postMessage({ name, operands });
      });
    } catch (error) {
      worker.terminate();
      this.#worker = this.#sentDebugFiles = undefined;
      throw error;
    } finally {
      answered.abort();
    }
  }
}
