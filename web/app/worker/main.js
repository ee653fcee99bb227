// The worker. It takes one job at a time, and answers with any progress and then a result or a failure.
import { init } from "unshade";
import { load } from "./load.js";
import * as inspect from "./inspect.js";

const jobs = {
  /** @param {Uint8Array} module */
  start: (module) => init(module),
  /** @param {import("../messages.js").Dropped[]} files */
  load: (files) => load(files, (progress) => postMessage({ progress })),
  ...inspect,
};
/** @typedef {typeof jobs} Jobs */

addEventListener("message", async ({ data: { name, operands } }) => {
  try {
    postMessage({ result: await /** @type {any} */ (jobs)[name](...operands) });
  } catch (error) {
    postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
});
