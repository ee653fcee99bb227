// Files in and out: what is dropped or chosen, and what is saved.
import { having, make } from "report";
import { find } from "./packed.js";
/** @import { Dropped } from "../messages.js" */

/**
 * Gives the files of one drop. Walking a folder takes time, so it can be stopped, and tells how many it has.
 * @typedef {(signal: AbortSignal, tell: (count: number) => void) => Promise<Gathered>} Gatherer
 * @typedef {{files: Dropped[], unread: string[]}} Gathered
 */

/** @param {FileSystemEntry[]} roots @returns {Gatherer} */
const walk = (roots) => async (signal, tell) => {
  /** @type {Gathered} */
  const { files, unread } = { files: [], unread: [] };
  /** @param {FileSystemEntry} entry */
  const visit = async (entry) => {
    const name = entry.fullPath.slice(1);
    try {
      if (entry.isFile) {
        const file = /** @type {FileSystemFileEntry} */ (entry);
        return void files.push({ name, file: await new Promise((...ends) => file.file(...ends)) });
      }
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      // A reader gives a folder's entries a few at a time.
      while (!signal.aborted) {
        /** @type {FileSystemEntry[]} */
        const some = await new Promise((...ends) => reader.readEntries(...ends));
        if (!some.length) break;
        await Promise.all(some.map(visit));
        tell(files.length);
      }
    } catch {
      unread.push(name);
    }
  };
  await Promise.all(roots.map(visit));
  return { files, unread };
};

/** @param {File[]} chosen @returns {Gatherer} */
const given = (chosen) => async () => ({
  files: chosen.map((file) => ({ name: file.webkitRelativePath || file.name, file })),
  unread: [],
});

/** A drop can be read only during its event. @param {DataTransfer} transfer @returns {Gatherer} */
function gathererOf(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const entries = items.map((item) => item.webkitGetAsEntry());
  const folders = entries.flatMap((entry) => (entry?.isDirectory ? [entry] : []));
  const loose = given(items.flatMap((item, index) => (entries[index]?.isDirectory ? [] : (item.getAsFile() ?? []))));
  return async (signal, tell) => {
    const { files, unread } = await walk(folders)(signal, tell);
    return { files: [...(await loose(signal, tell)).files, ...files], unread };
  };
}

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
  cover.ondragleave = () => (cover.hidden = true);
  addEventListener("drop", (event) => {
    cover.hidden = true;
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    take(gathererOf(event.dataTransfer));
  });
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  having(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60e3);
}
