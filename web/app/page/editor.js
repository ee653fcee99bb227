// Edits a listing. It is assembled after each pause in the typing, and errors are shown at their lines.
import { button, grouped, having, make } from "report";
import { sourceOf } from "./catalog.js";
import { Draft, lineCountOf } from "./draft.js";
import { download } from "./files.js";
import { fileNameOf, shortName } from "./names.js";
import { asSentence, drawOutcome, verdict } from "./parts.js";
/** @import { Note, Outcome } from "../messages.js" */
/** @import { Item } from "./catalog.js" */
/** @import { Stage } from "./router.js" */

/** As in views.css. */
const LINE_HEIGHT = 20;
const MILLISECONDS_OF_PAUSE = 300;
const MOST_WARNINGS_SHOWN = 50;

/** @typedef {{onEdit: () => void, openResult: (name: string, bytes: Uint8Array<ArrayBuffer>) => void}} Hooks */

class Editor {
  #numbers = make("pre.numbers");
  #bands = make("div.bands");
  #messages = having(make("div.messages"), { role: "status" });
  #area = having(make("textarea"), {
    wrap: "off",
    spellcheck: false,
    autocapitalize: "off",
    ariaLabel: "Listing",
  });
  #parts = having(make("select"), { ariaLabel: "Part of the listing" });
  #revert = button("Revert", () => this.#askToRevert());
  #open = button("Open result", () =>
    this.#deliver((name, bytes) => this.#hooks.openResult(name, bytes), false),
  );
  #download = having(
    button("Download", () => this.#deliver(download, true)),
    { className: "primary" },
  );
  #assembling = new AbortController();
  #pause = 0;
  /** Of the text as it is now. @type {Outcome<Uint8Array<ArrayBuffer>> | undefined} */
  #outcome;
  #numbered = "";
  #stage;
  #item;
  #draft;
  #hooks;

  /** @param {Stage} stage @param {Item} item @param {Draft} draft @param {Hooks} hooks */
  constructor(stage, item, draft, hooks) {
    this.#stage = stage;
    this.#item = item;
    this.#draft = draft;
    this.#hooks = hooks;
    const area = this.#area;
    area.oninput = () => {
      draft.parts[draft.part] = area.value;
      this.#takeEdit();
    };
    area.onscroll = () => this.element.style.setProperty("--scrolled", `${-area.scrollTop}px`);
    this.#parts.onchange = () => this.#showPart(this.#parts.selectedIndex);
    this.#parts.hidden = draft.parts.length === 1;
    this.#open.title = "Add the assembled shader to the list, to view, compare or check it";
    const saveText = button("Save text", () => {
      download(`${fileNameOf(item, ".edited")}.txt`, draft.bytes);
      this.#markSaved([...draft.parts]);
    });
    this.element = make(
      "div.card.editor",
      make("div.tools", this.#revert, saveText, this.#parts, make("span.spacer"), this.#open, this.#download),
      make("div.text", make("div.margin", this.#numbers), make("div.paper", this.#bands, area)),
      this.#messages,
    );
    addEventListener("keydown", (event) => this.#takeKey(event), stage);
    stage.signal.addEventListener("abort", () => {
      draft.place = { start: area.selectionStart, end: area.selectionEnd, top: area.scrollTop };
      this.#stop();
    });
  }

  /** Once the element is in the page. */
  start() {
    const { start, end, top } = this.#draft.place;
    this.#showPart(this.#draft.part);
    this.#area.setSelectionRange(start, end);
    this.#area.focus({ preventScroll: true });
    this.#area.scrollTop = top;
    this.#takeEdit(0);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const line = this.#outcome?.error?.line;
    if (event.key === "F8" && line) this.#goTo(line, this.#outcome?.error?.column);
    else if (event.key === "s" && (event.ctrlKey || event.metaKey)) this.#deliver(download, true);
    else return;
    event.preventDefault();
  }

  /** @param {number} part */
  #showPart(part) {
    this.#draft.part = part;
    this.#area.value = this.#draft.parts[part];
    this.#area.setSelectionRange(0, 0);
    this.#area.scrollTo(0, 0);
    this.#drawNumbers();
    this.#drawBands();
  }

  #drawNumbers() {
    const { parts, part } = this.#draft;
    const count = lineCountOf(parts[part]);
    if (this.#numbered === `${part} ${count}`) return;
    this.#numbered = `${part} ${count}`;
    const first = this.#draft.firstLineOf(part);
    this.#numbers.textContent = Array.from({ length: count }, (_, index) => first + index).join("\n");
    let next = 1;
    this.#parts.replaceChildren(
      ...parts.map((each) =>
        make("option", `Lines ${grouped(next)}–${grouped((next += lineCountOf(each)) - 1)}`),
      ),
    );
    this.#parts.selectedIndex = part;
  }

  #notes() {
    const { error, warnings = [] } = this.#outcome ?? {};
    /** @type {["error" | "warning", Note][]} */
    const notes = warnings.slice(0, MOST_WARNINGS_SHOWN).map((note) => ["warning", note]);
    if (error) notes.unshift(["error", error]);
    return notes;
  }

  #drawBands() {
    const first = this.#draft.firstLineOf(this.#draft.part);
    const bands = this.#notes().flatMap(([tone, { line }]) => {
      if (!line || this.#draft.partWith(line) !== this.#draft.part) return [];
      const band = make(`div.${tone}`);
      band.style.top = `${(line - first) * LINE_HEIGHT}px`;
      return [band];
    });
    this.#bands.replaceChildren(...bands);
  }

  /** @param {number} line */
  #goTo(line, column = 1) {
    const part = this.#draft.partWith(line);
    if (part !== this.#draft.part) this.#showPart(part);
    const lines = this.#area.value.split("\n");
    const index = Math.min(line - this.#draft.firstLineOf(part), lines.length - 1);
    const start = lines.slice(0, index).reduce((at, each) => at + each.length + 1, 0);
    const at = start + Math.min(column - 1, lines[index].length);
    this.#area.setSelectionRange(at, at);
    this.#area.focus();
    this.#area.scrollTop = index * LINE_HEIGHT - this.#area.clientHeight / 3;
  }

  #stop() {
    clearTimeout(this.#pause);
    this.#assembling.abort();
  }

  #takeEdit(pause = MILLISECONDS_OF_PAUSE) {
    this.#stop();
    this.#outcome = undefined;
    this.#messages.ariaBusy = "true";
    if (!this.#messages.firstChild) this.#messages.append(verdict("plain", "Assembling…"));
    this.#revert.disabled = !this.#draft.isChanged;
    this.#download.disabled = this.#open.disabled = false;
    this.#drawNumbers();
    this.#drawBands();
    this.#hooks.onEdit();
    this.#pause = window.setTimeout(() => this.#assemble(), pause);
  }

  /** Gives nothing if the text was changed meanwhile. */
  async #assemble() {
    this.#stop();
    const { signal } = (this.#assembling = new AbortController());
    const draft = this.#draft;
    try {
      this.#outcome = await this.#stage.runner.run(
        "assemble",
        [sourceOf(this.#item), draft.bytes, draft.isForced],
        signal,
      );
    } catch (error) {
      if (signal.aborted) return undefined;
      this.#outcome = { error: { text: /** @type {Error} */ (error).message }, warnings: [] };
    }
    this.#drawOutcome(this.#outcome);
    return this.#outcome;
  }

  /** @param {Outcome<Uint8Array>} outcome */
  #drawOutcome({ value, error, warnings }) {
    const draft = this.#draft;
    const notes = this.#notes().map(([tone, { text, line, column }]) => {
      const label = line && `Line ${grouped(line)}${column ? `, column ${column}` : ""}`;
      return verdict(tone, line && label && button(label, () => this.#goTo(line, column)), asSentence(text));
    });
    const box = having(make("input"), { type: "checkbox", checked: draft.isForced });
    box.onchange = () => {
      draft.isForced = box.checked;
      this.#takeEdit(0);
    };
    const isSigned = this.#item.format === "dxil" || this.#item.format === "dxbc";
    const content = [
      value &&
        verdict("good", `It assembles to ${grouped(value.length)} bytes${isSigned ? ", signed" : ""}.`),
      notes,
      warnings.length > MOST_WARNINGS_SHOWN &&
        verdict("warning", `And ${grouped(warnings.length - MOST_WARNINGS_SHOWN)} more.`),
      draft.isLatin1 &&
        verdict("plain", "The listing is not UTF-8, so it is shown as Latin-1. Its bytes are kept."),
      (draft.isForced || error?.advice?.includes("force")) && make("label", box, " Assemble it even so"),
    ];
    this.#messages.replaceChildren(...make("div", content).children);
    this.#messages.ariaBusy = "false";
    this.#download.disabled = this.#open.disabled = !value;
    this.#drawBands();
  }

  /** @param {string[]} parts */
  #markSaved(parts) {
    this.#draft.markSaved(parts);
    this.#hooks.onEdit();
  }

  /** @param {Hooks["openResult"]} take @param {boolean} saves */
  async #deliver(take, saves) {
    const parts = [...this.#draft.parts];
    const { value, error } = this.#outcome ?? (await this.#assemble()) ?? {};
    if (error?.line) this.#goTo(error.line, error.column);
    if (!value) return;
    take(fileNameOf(this.#item, ".edited"), value);
    if (saves) this.#markSaved(parts);
  }

  #askToRevert() {
    if (this.#draft.isUnsaved && !confirm("Discard your edit, and go back to the original listing?")) return;
    this.#draft.revert();
    this.#showPart(this.#draft.part);
    this.#area.focus();
    this.#takeEdit(0);
  }
}

/** @param {Stage} stage @param {Hooks} hooks */
export async function showEditor(stage, hooks) {
  const [item] = stage.items;
  const listed = item.draft ? undefined : await stage.runner.run("listing", [sourceOf(item)], stage.signal);
  if (listed?.value !== undefined) item.draft = new Draft(listed.value);
  const { main } = stage.clear(button("Back to the shader", () => stage.go("shader", [item])));
  main.append(make("div.title", make("h1", `Edit ${shortName(item)}`)));
  if (!item.draft) return listed && main.append(drawOutcome(listed, () => null));
  const editor = new Editor(stage, item, item.draft, hooks);
  main.append(
    editor.element,
    make(
      "p.caution",
      "This checks syntax and types, not every rule of the API. Run spirv-val or dxv before you ship an edit.",
    ),
  );
  editor.start();
}
