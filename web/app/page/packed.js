// What build.js packs after the page: the worker's script, the WebAssembly module and the samples.

/** @param {Element} element */
function unpack(element) {
  const text = atob(element.textContent);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** The address is that of the script in memory. It is the only one that the page's policy lets a worker have. */
export async function unpackWorker() {
  const [script, module] = await Promise.all([
    unpack(find("#packed-worker")),
    unpack(find("#packed-module")),
  ]);
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const { trustedTypes } = /** @type {any} */ (window);
  const policy = trustedTypes?.createPolicy("worker", { createScriptURL: () => address });
  return {
    address: /** @type {string} */ (policy?.createScriptURL("") ?? address),
    module: new Uint8Array(module),
  };
}

export function unpackSamples() {
  return Promise.all(
    [...document.querySelectorAll("[data-sample]")].map(async (element) => ({
      name: `samples/${element.getAttribute("data-sample")}`,
      file: new Blob([await unpack(element)]),
    })),
  );
}
