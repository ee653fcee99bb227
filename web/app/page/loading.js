// Reads each drop into the catalog, with a progress bar, and then says what came of it.
import { button, counted, grouped, having, make, paged, visible } from "report";
import { find } from "./packed.js";
/** @import { Progress, Remark } from "../messages.js" */
/** @import { Catalog, Item } from "./catalog.js" */
/** @import { Gatherer } from "./files.js" */
/** @import { Runner } from "./runner.js" */

/** @typedef {{items: Set<Item>, remarks: Remark[], passedOver: number, ending?: string}} Tally */

// Sorting a long list takes time, so it may take only this share of the time while files are read.
const SHARE_FOR_SORTING = 0.2;

/** @param {Tally} tally */
function drawTally({ items, remarks, passedOver, ending }) {
  const failed = [...items].filter((item) => item.problem).length;
  const summary = [
    ending,
    items.size > failed
      ? `Read ${counted(items.size - failed, "shader")}.`
      : !failed && !passedOver && "Nothing was added.",
    failed > 0 && `${counted(failed, "file")} could not be read.`,
    passedOver > 0 && `No shader was found in ${counted(passedOver, "file")}.`,
    remarks.length > passedOver && `${counted(remarks.length - passedOver, "warning")}.`,
  ]
    .filter(Boolean)
    .join(" ");
  if (!remarks.length) return make("p", summary);
  const list = make("ul");
  // A warning must not be buried among the files that are plainly no shaders.
  remarks.sort((a, b) => Number(b.isWarning ?? false) - Number(a.isWarning ?? false));
  const more = paged(list, remarks, ({ name, text }) => make("li", make("code", name), `: ${text}`));
  return having(make("details", make("summary", summary), list, more), { open: !items.size });
}

export class Loading {
  #cancelled = new AbortController();
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #panel = find("#loading");
  #bar = /** @type {HTMLProgressElement} */ (find("#loading progress"));
  #label = find("#loading span");
  #outcome = find("#loaded");
  #nextSort = 0;
  #runner;
  #catalog;

  /** @param {Runner} runner @param {Catalog} catalog */
  constructor(runner, catalog) {
    this.#runner = runner;
    this.#catalog = catalog;
    find("#cancel").onclick = () => this.cancel();
  }

  /** Stops the drop that is being read, and those that wait. What was read stays. */
  cancel() {
    this.#cancelled.abort();
    this.#cancelled = new AbortController();
    return this.#last;
  }

  dismiss() {
    this.#outcome.replaceChildren();
  }

  /**
   * Gives the items that the files hold. The samples make way for the reader's own shaders.
   * @param {Gatherer} gather @param {"own" | "samples" | "edit"} origin
   */
  add(gather, origin) {
    const { signal } = this.#cancelled;
    const turn = this.#last.then(() => this.#read(gather, origin, signal));
    this.#last = turn;
    return turn;
  }

  /** @param {Gatherer} gather @param {string} origin @param {AbortSignal} signal */
  async #read(gather, origin, signal) {
    /** @type {Tally} */
    const tally = { items: new Set(), remarks: [], passedOver: 0 };
    this.dismiss();
    this.#bar.removeAttribute("value");
    this.#label.textContent = "Looking for files";
    this.#panel.hidden = false;
    try {
      const { files, unread } = await gather(signal, (count) => {
        this.#label.textContent = `Looking for files: ${grouped(count)}`;
      });
      tally.remarks = unread.map((name) => ({
        name,
        text: "the browser could not read it",
        isWarning: true,
      }));
      await this.#runner.run("load", [files], signal, (progress) => this.#take(progress, tally, origin));
    } catch (error) {
      tally.ending = signal.aborted ? "Cancelled." : `Stopped: ${/** @type {Error} */ (error).message}.`;
    }
    this.#panel.hidden = true;
    this.#catalog.announce();
    if (origin === "own" || tally.ending) {
      const close = having(
        button("×", () => this.dismiss()),
        { ariaLabel: "Dismiss" },
      );
      this.#outcome.append(drawTally(tally), close);
    }
    return tally.items;
  }

  /** @param {Progress} progress @param {Tally} tally @param {string} origin */
  #take({ found, remarks, passedOver, share, current }, tally, origin) {
    const catalog = this.#catalog;
    if (origin === "own" && found.length && !tally.items.size)
      catalog.remove(catalog.items.filter((item) => item.isSample && !item.draft?.isUnsaved));
    for (const each of found) tally.items.add(catalog.add(each, origin === "samples"));
    for (const each of remarks) tally.remarks.push(each);
    tally.passedOver += passedOver;
    this.#bar.value = share;
    this.#label.textContent = `${grouped(tally.items.size)} found · ${visible(current)}`;
    const start = performance.now();
    if (!found.length || start < this.#nextSort) return;
    catalog.announce();
    this.#nextSort = start + (performance.now() - start) / SHARE_FOR_SORTING;
  }
}
