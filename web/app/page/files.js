// Files in and out: what is dropped or chosen, and what is saved.
import { having, make } from "report";
import { find } from "./packed.js";
/** @import { Dropped } from "../messages.js" */

const FILES_AT_ONCE = 64;

/**
 * Gives the files of one drop. Walking a folder takes time, so it can be stopped, and tells how many it has.
 * @typedef {(signal: AbortSignal, tell: (count: number) => void) => Promise<Gathered>} Gatherer
 * @typedef {{files: Dropped[], unread: string[]}} Gathered
 */

/**
 * A dropped file or folder. Chromium refuses to list an entry for a page at a file: address, and only Chromium gives
 * handles, so there are two kinds.
 * @typedef {{name: string, file?: () => Promise<File>, children?: () => AsyncIterable<Node>}} Node
 */

/** @param {any} handle @returns {Node} */
function nodeOfHandle(handle) {
  if (handle.kind === "file") return { name: handle.name, file: () => handle.getFile() };
  return {
    name: handle.name,
    async *children() {
      for await (const child of handle.values()) yield nodeOfHandle(child);
    },
  };
}

/** @param {FileSystemEntry} entry @returns {Node} */
function nodeOfEntry(entry) {
  const file = /** @type {FileSystemFileEntry} */ (entry);
  if (entry.isFile) return { name: entry.name, file: () => new Promise((...ends) => file.file(...ends)) };
  return {
    name: entry.name,
    async *children() {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {FileSystemEntry[]} */
      let some;
      while ((some = await new Promise((...ends) => reader.readEntries(...ends))).length)
        yield* some.map(nodeOfEntry);
    },
  };
}

/** A drop can be read only during its event. @param {DataTransferItem} item @returns {Promise<Node>} */
async function nodeOfItem(item) {
  const [entry, file] = [item.webkitGetAsEntry(), /** @type {File} */ (item.getAsFile())];
  if (!entry?.isDirectory) return { name: file.name, file: async () => file };
  const handle = await /** @type {any} */ (item).getAsFileSystemHandle?.().catch(() => null);
  return handle ? nodeOfHandle(handle) : nodeOfEntry(entry);
}

/** @param {DataTransfer} transfer @returns {Gatherer} */
function dropped(transfer) {
  const roots = Promise.all([...transfer.items].filter((item) => item.kind === "file").map(nodeOfItem));
  return async (signal, tell) => {
    /** @type {Gathered} */
    const { files, unread } = { files: [], unread: [] };
    /** @param {Node} node @param {string} name */
    const visit = async (node, name) => {
      const opening = [];
      try {
        if (node.file) files.push({ name, file: await node.file() });
        for await (const child of node.children?.() ?? []) {
          if (signal.aborted) return;
          opening.push(visit(child, `${name}/${child.name}`));
          if (child.file && opening.length < FILES_AT_ONCE) continue;
          await Promise.all(opening.splice(0));
          tell(files.length);
        }
      } catch {
        unread.push(name);
      }
      await Promise.all(opening);
    };
    for (const root of await roots) await visit(root, root.name);
    return { files, unread };
  };
}

/** @param {File[]} chosen @returns {Gatherer} */
const given = (chosen) => async () => ({
  files: chosen.map((file) => ({ name: file.webkitRelativePath || file.name, file })),
  unread: [],
});

/** @param {(gather: Gatherer) => void} take */
export function listenForFiles(take) {
  for (const kind of ["files", "folder"]) {
    const input = /** @type {HTMLInputElement} */ (find(`#${kind}`));
    find(`#open-${kind}`).onclick = () => input.click();
    input.onchange = () => {
      if (input.files?.length) take(given([...input.files]));
      // Or choosing the same file again would be no change.
      input.value = "";
    };
  }
  const cover = find("#drop-here");
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  for (const type of /** @type {const} */ (["dragenter", "dragover"]))
    addEventListener(type, (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      cover.hidden = false;
    });
  cover.ondragleave = cover.onpointermove = () => (cover.hidden = true);
  addEventListener("drop", (event) => {
    cover.hidden = true;
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    take(dropped(event.dataTransfer));
  });
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  having(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60e3);
}
