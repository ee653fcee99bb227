// The list of shaders. Only the rows in view are elements.
import { button, counted, grouped, having, make, visible } from "report";
import { foldersOf } from "./names.js";
/** @import { Catalog, Item } from "./catalog.js" */

/** A row's height in frame.css. */
const ROW_HEIGHT = 44;
const SPARE_ROWS = 6;
// A key that is held down moves through many rows, and only the last is worth showing.
const MILLISECONDS_BEFORE_PREVIEW = 150;

/** @typedef {"name" | "formatTitle" | "stage" | "size" | "instructions"} Key */
/** @type {[Key, string][]} */
const COLUMNS = [
  ["name", "Name"],
  ["formatTitle", "Format"],
  ["stage", "Stage"],
  ["size", "Bytes"],
  ["instructions", "Instr."],
];
const collator = new Intl.Collator("en", { numeric: true });

/** @param {Key} key */
const isNumeric = (key) => key === "size" || key === "instructions";

/** @param {Item} item */
function drawName({ name, draft }) {
  const folders = foldersOf(name);
  return [
    make(
      "div.file",
      make("span", name.slice(folders.length)),
      draft?.isUnsaved && make("span.tag.warning", "edited"),
    ),
    make("div.folders", make("bdi", folders.slice(0, -1))),
  ];
}

export class ShaderList {
  /** Those that pass the filter, in order. @type {Item[]} */
  #rows = [];
  /** @type {Item[]} */
  #sorted = [];
  /** @type {{key: Key, sign: number}} */
  #order = { key: "name", sign: 1 };
  /** Where the keyboard is. @type {Item | undefined} */
  #cursor;
  /** Those that the view is of. @type {Item[]} */
  #shown = [];
  #preview = 0;
  #body = make("div.rows");
  #extent = make("div.extent", this.#body);
  #count = make("output");
  #empty = make("p.note");
  #catalog;
  #open;
  #filter;
  #headers;
  #scroller;
  #grid;

  /** @param {HTMLElement} parent @param {Catalog} catalog @param {(item: Item, isPreview: boolean) => void} open */
  constructor(parent, catalog, open) {
    this.#catalog = catalog;
    this.#open = open;
    this.#filter = having(make("input"), {
      type: "search",
      placeholder: "Filter by name, stage, binding…",
      ariaLabel: "Filter the shaders",
      spellcheck: false,
      oninput: () => (this.#refilter(), this.#scroller.scrollTo(0, 0)),
      onkeydown: (event) => this.#takeFilterKey(event),
    });
    this.#headers = COLUMNS.map(([key, title]) => {
      const sorter = button(title, () => this.#sortBy(key));
      return having(make(`div.${key}-column`, sorter), { role: "columnheader" });
    });
    const head = make(
      "div.entry.head",
      having(make("div"), { role: "columnheader", ariaLabel: "Chosen" }),
      this.#headers,
    );
    this.#scroller = having(make("div.scroller", this.#extent), {
      role: "rowgroup",
      tabIndex: -1,
      onscroll: () => this.#draw(),
      onclick: (event) => this.#takeClick(event),
      onfocus: () => this.focus(),
    });
    this.#grid = having(make("div.grid", having(head, { role: "row", ariaRowIndex: "1" }), this.#scroller), {
      role: "grid",
      tabIndex: 0,
      ariaLabel: "Shaders. Arrows move, Enter opens, and Space chooses",
      ariaMultiSelectable: "true",
      onkeydown: (event) => this.#takeKey(event),
    });
    parent.append(make("div.filter", this.#filter, this.#count), this.#grid, this.#empty);
    new ResizeObserver(() => this.#draw()).observe(this.#scroller);
    catalog.addEventListener("change", () => this.#sort());
    catalog.addEventListener("mark", () => this.#redraw());
    this.#sort();
  }

  focus() {
    this.#grid.focus();
  }

  clearFilter() {
    this.#filter.value = "";
    this.#refilter();
  }

  /** @param {Item[]} items */
  markShown(items) {
    this.#shown = items;
    if (items.length === 1) this.#moveTo(items[0]);
    else this.#redraw();
  }

  /** The first of these in the list's order. @param {Set<Item>} items */
  firstOf(items) {
    return this.#sorted.find((item) => items.has(item));
  }

  /** Numbers start with the largest. @param {Key} key */
  #sortBy(key) {
    this.#order = { key, sign: key === this.#order.key ? -this.#order.sign : isNumeric(key) ? -1 : 1 };
    this.#sort();
    this.#scroller.scrollTo(0, 0);
  }

  #sort() {
    const { key, sign } = this.#order;
    /** @type {(a: Item, b: Item) => number} */
    const compare = isNumeric(key)
      ? (a, b) => Number(a[key] ?? -1) - Number(b[key] ?? -1)
      : (a, b) => collator.compare(String(a[key]), String(b[key]));
    this.#sorted = this.#catalog.items.sort(
      (a, b) => sign * compare(a, b) || collator.compare(a.name, b.name),
    );
    this.#headers.forEach((header, index) => {
      header.ariaSort = COLUMNS[index][0] !== key ? null : sign > 0 ? "ascending" : "descending";
    });
    this.#refilter();
  }

  #refilter() {
    const wanted = this.#filter.value.toLowerCase().split(/\s+/);
    this.#rows = this.#sorted.filter((item) => wanted.every((word) => item.haystack.includes(word)));
    const [count, all] = [this.#rows.length, this.#sorted.length];
    this.#count.value = count === all ? counted(all, "shader") : `${grouped(count)} of ${grouped(all)}`;
    this.#empty.textContent = all ? "No shader matches the filter." : "Drop shaders here, or open some.";
    this.#empty.hidden = count > 0;
    this.#grid.ariaRowCount = String(count + 1);
    this.#extent.style.height = `${count * ROW_HEIGHT}px`;
    this.#redraw();
  }

  /** @param {number} index */
  #drawRow(index) {
    const item = this.#rows[index];
    const box = having(make("input"), { type: "checkbox", tabIndex: -1, disabled: Boolean(item.problem) });
    box.ariaLabel = `Choose ${visible(item.name)}`;
    const cells = [
      make("div.box", box),
      make("div.name-column", drawName(item)),
      make("div.formatTitle-column", item.formatTitle),
      make(
        item.problem ? "div.stage-column.failed" : "div.stage-column",
        item.isDebugFile ? "debug file" : item.stage,
      ),
      make("div.size-column", (item.size > 0 || !item.problem) && grouped(item.size)),
      make("div.instructions-column", item.instructions !== undefined && grouped(item.instructions)),
    ];
    for (const cell of cells) cell.role = "gridcell";
    const row = having(make("div.entry", cells), {
      role: "row",
      id: `shader-${item.id}`,
      title: visible(item.name),
    });
    row.ariaRowIndex = String(index + 2);
    row.ariaSelected = String((box.checked = this.#catalog.chosen.has(item)));
    row.classList.toggle("shown", this.#shown.includes(item));
    row.classList.toggle("cursor", item === this.#cursor);
    return row;
  }

  /** A row that stays in view stays the same element, so a click is not lost while files are being read. */
  #draw(isStale = false) {
    const { scrollTop, clientHeight } = this.#scroller;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.min(this.#rows.length, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    const old = new Map([...this.#body.children].map((row) => [row.id, row]));
    const rows = [];
    for (let index = first; index < end; index++) {
      const kept = old.get(`shader-${this.#rows[index].id}`);
      const row = kept && !isStale ? kept : this.#drawRow(index);
      rows.push(kept?.isEqualNode(row) ? kept : row);
    }
    for (const row of old.values()) if (!rows.includes(row)) row.remove();
    rows.forEach(
      (row, at) =>
        this.#body.children[at] === row || this.#body.insertBefore(row, this.#body.children[at] ?? null),
    );
    this.#body.style.top = `${first * ROW_HEIGHT}px`;
    this.#grid.setAttribute("aria-activedescendant", this.#body.querySelector(".cursor")?.id ?? "");
  }

  #redraw() {
    this.#draw(true);
  }

  /** @param {Item} item */
  #moveTo(item) {
    clearTimeout(this.#preview);
    this.#cursor = item;
    const top = this.#rows.indexOf(item) * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.#scroller;
    if (top >= 0)
      this.#scroller.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - clientHeight));
    this.#redraw();
  }

  /** @param {MouseEvent} event */
  #takeClick(event) {
    const target = /** @type {Element} */ (event.target);
    const item = this.#rows[Number(target.closest(".entry")?.ariaRowIndex) - 2];
    if (!item) return;
    const chooses = target.closest(".box") || event.ctrlKey || event.metaKey;
    this.focus();
    this.#moveTo(item);
    if (chooses) this.#catalog.toggle(item);
    else this.#open(item, false);
  }

  /** @param {KeyboardEvent} event */
  #takeFilterKey(event) {
    if ((event.key !== "ArrowDown" && event.key !== "Enter") || !this.#rows.length) return;
    event.preventDefault();
    this.focus();
    this.#moveTo(this.#rows[0]);
    this.#open(this.#rows[0], event.key !== "Enter");
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    if (event.target !== this.#grid || event.altKey || event.ctrlKey || event.metaKey || !this.#rows.length)
      return;
    const at = this.#cursor ? this.#rows.indexOf(this.#cursor) : -1;
    const page = Math.max(1, Math.floor(this.#scroller.clientHeight / ROW_HEIGHT) - 1);
    const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity }[
      event.key
    ];
    if (by === undefined && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    const item = this.#rows[Math.max(0, Math.min(at + (by ?? 0), this.#rows.length - 1))];
    if (event.key === " ") this.#catalog.toggle(item);
    if (event.key === " " && at >= 0) return;
    this.#moveTo(item);
    if (event.key === "Enter") this.#open(item, false);
    else this.#preview = window.setTimeout(() => this.#open(item, true), MILLISECONDS_BEFORE_PREVIEW);
  }
}
