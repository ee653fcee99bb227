// Shows one view at a time, and keeps the history. A view is named in the address's query, such as ?diff=3,4, since
// the fragment belongs to a shader's own links.
import { button, make, nothing, visible } from "report";
import { shortName } from "./names.js";
import { find } from "./packed.js";
/** @import { Catalog, Item } from "./catalog.js" */
/** @import { Runner } from "./runner.js" */

/** @typedef {"welcome" | "shader" | "edit" | "diff" | "pipeline"} ViewName */
/**
 * What a view is given. It asks for its data first, and only then calls `clear`, so the last view stays until then.
 * @typedef {object} Stage
 * @property {Item[]} items
 * @property {AbortSignal} signal Aborted when the view is left.
 * @property {Runner} runner
 * @property {(...actions: HTMLElement[]) => {nav: HTMLElement, main: HTMLElement}} clear Takes the view's buttons.
 * @property {(undo: () => void) => void} onClear Takes what must be undone before another view is drawn.
 * @property {(view: ViewName, items: Item[]) => void} go
 */
/** @typedef {(stage: Stage) => void | Promise<void>} View */

// A view that comes sooner than this needs no sign that it is coming.
const MILLISECONDS_BEFORE_WAITING = 300;

/** It sends "show" when a view is asked for. */
export class Router extends EventTarget {
  /** @type {ViewName} */
  view = "welcome";
  /** @type {Item[]} */
  items = [];
  #query = "";
  #isPreview = false;
  #left = new AbortController();
  /** @type {(() => void) | undefined} */
  #undo;
  #frame = { nav: find("nav"), main: find("main") };
  #views;
  #runner;

  /** @param {Record<ViewName, View>} views @param {Runner} runner @param {Catalog} catalog */
  constructor(views, runner, catalog) {
    super();
    this.#views = views;
    this.#runner = runner;
    // After a reload, the numbers in an address mean nothing.
    history.replaceState(null, "", location.pathname);
    addEventListener("popstate", (event) => {
      if (location.search === this.#query) return;
      // The shader that is being left must not take the new entry for one of its own.
      event.stopImmediatePropagation();
      const [view, ids = ""] = location.search.slice(1).split("=");
      const items = ids.split(",").map((id) => catalog.withId(Number(id)));
      this.#isPreview = false;
      if (Object.hasOwn(views, view) && items.every((item) => item !== undefined))
        this.#show(/** @type {ViewName} */ (view), items);
      else this.#show("welcome", []);
    });
  }

  /** A run of previews takes one entry of the history. @param {ViewName} view @param {Item[]} items */
  go(view, items, isPreview = false) {
    const query = items.length ? `?${view}=${items.map((item) => item.id)}` : "";
    const isSame = query === this.#query;
    const replaces = isSame || (isPreview && this.#isPreview);
    this.#isPreview = isPreview;
    if (isSame && items.length) return void this.dispatchEvent(new Event("show"));
    history[replaces ? "replaceState" : "pushState"](null, "", location.pathname + query);
    this.#show(view, items);
  }

  refresh() {
    this.#show(this.view, this.items);
  }

  /** @param {HTMLElement[]} actions */
  #clear(...actions) {
    const { nav, main } = this.#frame;
    const hadFocus = document.activeElement?.closest("main, #actions");
    this.#undo?.();
    this.#undo = undefined;
    nav.replaceChildren();
    main.replaceChildren();
    find("#actions").replaceChildren(...actions);
    if (hadFocus) main.focus({ preventScroll: true });
    scrollTo(0, 0);
    return this.#frame;
  }

  /** @param {import("report").Child[]} content */
  #say(...content) {
    this.#clear().main.append(make("div.waiting", content));
  }

  /** @param {ViewName} view @param {Item[]} items */
  async #show(view, items) {
    this.#left.abort();
    const left = (this.#left = new AbortController());
    const { main } = this.#frame;
    Object.assign(this, { view, items });
    this.#query = location.search;
    this.dispatchEvent(new Event("show"));
    const names = items.slice(0, 3).map(shortName).join(", ");
    document.title = items.length ? `${visible(names)} · unshade` : "unshade";
    main.ariaBusy = "true";
    const again = () => button("Try again", () => this.refresh());
    const cancel = () => {
      left.abort();
      this.#say(nothing("Cancelled."), again());
      main.ariaBusy = "false";
    };
    const wait = () =>
      left.signal.aborted ||
      this.#say(make("p", `Reading ${names}…`), make("progress"), button("Cancel", cancel));
    const waiting = setTimeout(wait, MILLISECONDS_BEFORE_WAITING);
    try {
      await this.#views[view]({
        items,
        signal: left.signal,
        runner: this.#runner,
        clear: (...actions) => this.#clear(...actions),
        onClear: (undo) => (this.#undo = undo),
        go: (...place) => this.go(...place),
      });
    } catch (error) {
      if (!left.signal.aborted)
        this.#say(nothing(`It cannot be shown: ${/** @type {Error} */ (error).message}`), again());
    }
    clearTimeout(waiting);
    if (!left.signal.aborted) main.ariaBusy = "false";
  }
}
