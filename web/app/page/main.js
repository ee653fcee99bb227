// Starts the viewer, and joins its parts.
import { button, counted, grouped, having, make, mountTheme, nothing } from "report";
import { Catalog, sourceOf } from "./catalog.js";
import { showDiff } from "./diff.js";
import { showEditor } from "./editor.js";
import { listenForFiles } from "./files.js";
import { ShaderList } from "./list.js";
import { Loading } from "./loading.js";
import { foldersOf } from "./names.js";
import { find, unpackSamples, unpackWorker } from "./packed.js";
import { showPipeline } from "./pipeline.js";
import { Router } from "./router.js";
import { Runner } from "./runner.js";
import { showShader } from "./shader.js";
import { showWelcome } from "./welcome.js";
/** @import { Gatherer } from "./files.js" */
/** @import { ViewName } from "./router.js" */

mountTheme(find("#theme"));
const program = await unpackWorker().catch((error) => {
  find("main").append(nothing(`The page is damaged, or the browser is too old for it: ${error.message}`));
  throw error;
});

const catalog = new Catalog();
// With a worker each, a shader can be looked at while others are still being read.
const loading = new Loading(new Runner(program), catalog);
const inspector = new Runner(program);
const onEdit = () => catalog.dispatchEvent(new Event("mark"));
const router = new Router(
  {
    welcome: (stage) => showWelcome(stage, tour),
    shader: showShader,
    edit: (stage) => showEditor(stage, { onEdit, openResult }),
    diff: showDiff,
    pipeline: showPipeline,
  },
  inspector,
  catalog,
);
const list = new ShaderList(find("#list"), catalog, (item, isPreview) => {
  if (!isPreview) go("shader", [item]);
  else if (!isNarrow()) router.go("shader", [item], true);
});

/** A narrow window has room for the list or a view, but not both. */
const isNarrow = () => find("#show-list").offsetWidth > 0;

/** @param {boolean} isShown */
function showList(isShown) {
  document.documentElement.classList.toggle("on-list", isShown);
  if (isNarrow()) (isShown ? list : find("main")).focus({ preventScroll: true });
}

/** @param {ViewName} view @param {Parameters<Router["go"]>[1]} items */
function go(view, items) {
  showList(false);
  router.go(view, items);
}

/** True if they have changed. */
function shareDebugFiles() {
  const files = catalog.items.filter((item) => item.isDebugFile).map(sourceOf);
  const old = inspector.debugFiles;
  if (files.length === old.length && files.every((file, index) => file.bytes === old[index].bytes))
    return false;
  inspector.debugFiles = files;
  return true;
}

/** @param {Gatherer} gather */
async function addOwnFiles(gather) {
  const shownBefore = router.items;
  showList(true);
  list.clearFilter();
  const added = await loading.add(gather, "own");
  const hasNewDebugFiles = shareDebugFiles();
  const shaders = new Set([...added].filter((item) => !item.isDebugFile && !item.problem));
  const isBusy = router.items.length > 0 && (router.items !== shownBefore || router.view === "edit");
  // A PDB that comes after its shader joins it, and is not shown in its place.
  const joins = hasNewDebugFiles && router.items.length > 0 && (isBusy || !shaders.size);
  const first = list.firstOf(shaders.size ? shaders : added);
  if (joins && router.view !== "edit") router.refresh();
  else if (first && !isBusy) router.go("shader", [first]);
  if (added.size === 1) showList(false);
}

async function addSamples() {
  await loading.add(async () => ({ files: await unpackSamples(), unread: [] }), "samples");
  shareDebugFiles();
}

/** @param {ViewName} view @param {string[]} names */
async function tour(view, names) {
  const samples = () => names.flatMap((name) => catalog.named(`samples/${name}`) ?? []);
  if (samples().length < names.length) await addSamples();
  if (samples().length < names.length) return;
  if (names.length > 1) catalog.choose(samples());
  go(view, samples());
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
async function openResult(name, bytes) {
  const files = [{ name: foldersOf(router.items[0].name) + name, file: new Blob([bytes]) }];
  const [item] = await loading.add(async () => ({ files, unread: [] }), "edit");
  if (item) go("shader", [item]);
}

async function clearList() {
  const edits = catalog.unsaved.length;
  if (edits && !confirm(`Discard ${counted(edits, "edit")} that you have not downloaded?`)) return;
  await loading.cancel();
  loading.dismiss();
  catalog.remove(catalog.items);
  shareDebugFiles();
  router.go("welcome", []);
}

function mountChoice() {
  const hint = make("span");
  const compare = button("Compare", () => go("diff", [...catalog.chosen]));
  const check = button("Check", () => go("pipeline", [...catalog.chosen]));
  const none = button("×", () => (catalog.choose([]), list.focus()));
  having(compare, {
    className: "primary",
    title: "The interface and code diffs of two shaders. The first that you chose is the old one",
  });
  having(check, { className: "primary", title: "Whether these stages fit together, and their layout" });
  having(none, { title: "Choose none", ariaLabel: "Choose none" });
  find("#chosen").append(hint, compare, check, none);
  catalog.addEventListener("mark", () => {
    const { size } = catalog.chosen;
    hint.textContent = size ? `${grouped(size)} chosen` : "Tick two or more to";
    compare.disabled = size !== 2;
    check.disabled = none.hidden = size === 0;
  });
}

mountChoice();
listenForFiles(addOwnFiles);
find("#home").onclick = () => go("welcome", []);
find("#clear").onclick = clearList;
find("#show-list").onclick = () => showList(true);
find("aside").addEventListener("keydown", (event) => event.key === "Escape" && showList(false));
router.addEventListener("show", () => list.markShown(router.items));
catalog.addEventListener("change", () => {
  find("#show-list").textContent = `‹ ${counted(catalog.items.length, "shader")}`;
  // An edit of a shader that has left the list could be lost.
  if (router.items.some((item) => catalog.named(item.name) !== item)) router.go("welcome", []);
});
addEventListener("beforeunload", (event) => catalog.unsaved.length > 0 && event.preventDefault());

catalog.announce();
router.refresh();
await addSamples();
