// Shows text of any length, with a search. Only the lines in view are elements.

const LINE_HEIGHT = 20;
const SPARE_LINES = 12;
// Browsers cannot scroll further than some millions of pixels. Past this, a pixel stands for several.
const MOST_HEIGHT = 8e6;
const MOST_TOKENS_A_LINE = 4000;

class Viewer {
  rows = new Map();
  matches = [];

  // `text` has `lines`, and `tokensAt` for a line's index.
  constructor(name, text, ...tools) {
    this.sheet = make("div.sheet");
    this.extent = make("div.extent", this.sheet);
    this.scroller = having(make("div.scroller", this.extent), {
      tabIndex: 0,
      role: "region",
      ariaLabel: name,
      onscroll: () => this.draw(),
    });
    this.field = having(make("input"), {
      type: "search",
      placeholder: `Search the ${name}`,
      ariaLabel: `Search the ${name}`,
      spellcheck: false,
    });
    this.field.oninput = () => this.search();
    this.field.addEventListener(
      "keydown",
      (event) => event.key === "Enter" && this.step(event.shiftKey ? -1 : 1),
    );
    this.status = make("output");
    const stepper = (label, ariaLabel, by) =>
      having(
        button(label, () => this.step(by)),
        { ariaLabel },
      );
    this.element = make(
      "div.card.viewer",
      make(
        "div.tools",
        tools,
        this.field,
        stepper("↑", "Previous match", -1),
        stepper("↓", "Next match", 1),
        this.status,
      ),
      this.scroller,
    );
    new ResizeObserver(() => this.draw()).observe(this.scroller);
    this.show(text);
  }

  show(text) {
    this.text = text;
    this.extent.style.height = `${Math.min(text.lines.length * LINE_HEIGHT, MOST_HEIGHT)}px`;
    this.sheet.style.setProperty("--digits", String(text.lines.length).length);
    this.scroller.scrollTop = 0;
    this.search();
  }

  get scale() {
    const height = this.text.lines.length * LINE_HEIGHT,
      view = this.scroller.clientHeight;
    return height > MOST_HEIGHT ? (height - view) / (MOST_HEIGHT - view) : 1;
  }

  drawToken({ kind, text, target }, start, found) {
    const pieces = [];
    let at = 0;
    for (const [from, to] of found) {
      if (to <= start || from >= start + text.length) continue;
      const first = Math.max(from - start, 0);
      pieces.push(text.slice(at, first), make("mark", text.slice(first, (at = to - start))));
    }
    pieces.push(text.slice(at));
    return target === undefined
      ? make(kind ? `span.${kind}` : "span", pieces)
      : having(make("a.use", pieces), { href: `#L${target + 1}` });
  }

  drawRow(index) {
    const matches = this.pattern ? [...this.text.lines[index].matchAll(this.pattern)].slice(0, 200) : [];
    const found = matches.map((match) => [match.index, match.index + match[0].length]);
    const tokens = this.text.tokensAt(index);
    let end = 0;
    const row = make(
      "div.line",
      tokens
        .slice(0, MOST_TOKENS_A_LINE)
        .map((token) => this.drawToken(token, (end += token.text.length) - token.text.length, found)),
    );
    if (tokens.length > MOST_TOKENS_A_LINE) row.append(visible(this.text.lines[index].slice(end)));
    row.dataset.number = index + 1;
    row.classList.toggle("current", index === this.current);
    return having(row, { tabIndex: -1 });
  }

  // Rows that stay in view are kept, and so are the focus and the selection in them.
  draw() {
    const { scrollTop, clientHeight } = this.scroller,
      top = scrollTop * this.scale;
    const first = Math.max(0, Math.floor(top / LINE_HEIGHT) - SPARE_LINES);
    const end = Math.min(this.text.lines.length, Math.ceil((top + clientHeight) / LINE_HEIGHT) + SPARE_LINES);
    for (const [index, row] of this.rows) {
      if (index >= first && index < end) continue;
      if (row.contains(document.activeElement)) this.scroller.focus({ preventScroll: true });
      row.remove();
      this.rows.delete(index);
    }
    for (let index = end - 1; index >= first; index--)
      if (!this.rows.has(index))
        this.rows.set(index, this.sheet.insertBefore(this.drawRow(index), this.rows.get(index + 1) ?? null));
    this.sheet.style.top = `${first * LINE_HEIGHT - top + scrollTop}px`;
  }

  redraw() {
    this.rows.clear();
    this.sheet.replaceChildren();
    this.draw();
  }

  // Marks a line and brings it into view. Returns its row.
  goTo(index, scrollTop = (index * LINE_HEIGHT - this.scroller.clientHeight / 3) / this.scale) {
    this.current = index;
    this.scroller.scrollTo(0, scrollTop);
    this.redraw();
    return this.rows.get(index);
  }

  search() {
    const query = this.field.value;
    this.pattern = query && new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi");
    this.matches = [];
    if (query)
      this.text.lines.forEach((line, index) => line.search(this.pattern) >= 0 && this.matches.push(index));
    const top = Math.floor((this.scroller.scrollTop * this.scale) / LINE_HEIGHT);
    this.match = Math.max(
      0,
      this.matches.findIndex((index) => index >= top),
    );
    this.current = undefined;
    this.status.value = query ? "No match" : counted(this.text.lines.length, "line");
    if (this.matches.length) this.step(0);
    else this.redraw();
  }

  step(by) {
    if (!this.matches.length) return;
    this.match = (this.match + by + this.matches.length) % this.matches.length;
    this.status.value = `${grouped(this.match + 1)} of ${counted(this.matches.length, "line")}`;
    const mark = this.goTo(this.matches[this.match])?.querySelector("mark");
    if (mark && mark.offsetLeft + mark.offsetWidth > this.scroller.clientWidth)
      this.scroller.scrollLeft = mark.offsetLeft - this.scroller.clientWidth / 2;
  }
}
