// A sheet with its tools: search, go to line, Copy and Save.
//
// A text has `lines`, `tokensAt` for a line's index, `content` and `fileName` for saving it, and `address` for
// a line's number. It may have `gutterAt`, which gives a link beside a line, and `describe`, for the foot.
//
// A trail is the lines that the arrows step through: a search's matches, or the uses of something. It has
// `lines` in order and `about`, and may have `marks` for a token, `pattern` and `address`.

const MOST_TOKENS_A_LINE = 4000;
const MOST_MATCHES_A_LINE = 200;
const WORD_CHARACTER = "[\\p{L}\\p{N}_]";

// A whole word ends where letters and digits do, so %5 is not in %570, but r0 is in r0.x.
function searchPattern(query, isWholeWord) {
  const edge = (look, place) =>
    isWholeWord && new RegExp(place, "u").test(query) ? `(${look}${WORD_CHARACTER})` : "";
  const plain = query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(edge("?<!", `^${WORD_CHARACTER}`) + plain + edge("?!", `${WORD_CHARACTER}$`), "giu");
}

function withMatches(text, start, found) {
  const pieces = [];
  let at = 0;
  for (const [from, to] of found) {
    if (to <= start || from >= start + text.length) continue;
    const first = Math.max(from - start, 0);
    pieces.push(text.slice(at, first), make("mark", text.slice(first, (at = to - start))));
  }
  return [...pieces, text.slice(at)];
}

class Viewer {
  constructor(name, { signal, places }, ...tools) {
    this.places = places;
    this.sheet = new Sheet(name, (line, row) => this.drawLine(line, row), signal);
    this.sheet.scroller.onkeydown = (event) => this.takeKey(event);
    this.sheet.scroller.onclick = (event) => this.takeClick(event);
    this.status = make("output");
    this.foot = make("div.foot");
    const actions = [
      this.drawLineField(name),
      button("Copy", () => this.copy()),
      button("Save", () => this.save()),
    ];
    const bar = make(
      "div.tools",
      make("div", tools, actions),
      make("div.search", this.status, this.drawSearch(name)),
    );
    this.element = make("div.card.viewer", bar, this.sheet.scroller, this.foot);
  }

  drawLineField(name) {
    const field = having(make("input.line-field"), {
      inputMode: "numeric",
      placeholder: "Line",
      ariaLabel: `Go to a line of the ${name}`,
    });
    field.onkeydown = (event) => {
      const typed = field.value.replace(/[\s,]/g, "");
      if (event.key !== "Enter" || !typed) return;
      if (!/^\d+$/.test(typed) || typed < 1 || typed > this.text.lines.length)
        this.status.value = `Type a line from 1 to ${grouped(this.text.lines.length)}`;
      else this.places.go(this.text.address(Number(typed)));
    };
    return field;
  }

  // The field is the last stop before the lines. Enter and Shift+Enter do what the arrows do.
  drawSearch(name) {
    this.wholeWord = having(make("input"), { type: "checkbox", onchange: () => this.search() });
    this.field = having(make("input"), {
      type: "search",
      placeholder: "Search",
      ariaLabel: `Search the ${name}`,
      spellcheck: false,
      oninput: () => this.search(),
      onkeydown: (event) => void (event.key === "Enter" && this.step(event.shiftKey ? -1 : 1)),
    });
    const arrow = (label, title, by) =>
      having(
        button(label, () => this.step(by)),
        { title, ariaLabel: title, tabIndex: -1 },
      );
    return [
      make("label", this.wholeWord, "Whole word"),
      this.field,
      arrow("↑", "Previous", -1),
      arrow("↓", "Next", 1),
    ];
  }

  show(text) {
    Object.assign(this, { text, trail: null, origin: null });
    this.sheet.body.style.setProperty("--link-width", `${text.linkWidth ?? 0}ch`);
    this.sheet.body.style.setProperty("--file-width", `${text.fileWidth ?? 0}ch`);
    this.sheet.show(text.lines);
    this.setTrail(this.matches());
  }

  drawLine(line, row) {
    const { pattern, marks, lines } = this.trail ?? {};
    const whole = this.text.lines[line];
    const matches = pattern ? [...whole.matchAll(pattern)].slice(0, MOST_MATCHES_A_LINE) : [];
    const found = matches.map((match) => [match.index, match.index + match[0].length]);
    const gutter = make("span.gutter", this.text.gutterAt?.(line));
    gutter.dataset.number = line + 1;
    row.append(gutter);
    row.classList.toggle("on-trail", !pattern && lines?.[lastUpTo(lines, line)] === line);
    let [end, parent] = [0, row];
    for (const token of this.text.tokensAt(line).slice(0, MOST_TOKENS_A_LINE)) {
      if (token.opensAnnotation) {
        row.append((parent = make("span.annotation")));
        parent.style.setProperty("--width", `${whole.length - end}ch`);
      }
      const pieces = withMatches(token.text, end, found);
      const element = token.address ? link(token.address, pieces) : make("span", pieces);
      if (token.kind) element.classList.add(token.kind);
      element.classList.toggle("lit", marks?.(token) ?? false);
      parent.append(element);
      end += token.text.length;
    }
    parent.append(visible(whole.slice(end)));
  }

  setTrail(trail) {
    this.trail = trail;
    if (!trail?.pattern) this.field.value = "";
    this.sheet.redraw();
    this.setCurrent(this.sheet.current);
  }

  setCurrent(line) {
    this.sheet.setCurrent(line);
    const { lines, about } = this.trail ?? { lines: this.text.lines, about: "" };
    const index = this.trail ? lastUpTo(lines, line) : -1;
    const count = lines.length ? counted(lines.length, "line") : "No line";
    const place = index >= 0 && lines[index] === line && `${grouped(index + 1)} of`;
    this.status.value = visible([place, count, about].filter(isGiven).join(" "));
    this.foot.replaceChildren(...make("p", this.text.describe?.(line)).childNodes);
  }

  goTo(line) {
    const { scroller } = this.sheet;
    if (!this.sheet.isInView(line)) scroller.scrollLeft = 0;
    this.sheet.reveal(line);
    this.setCurrent(line);
    const row = this.sheet.rows.get(line);
    const found = row?.querySelector("mark, .lit:not(.reference)")?.getBoundingClientRect();
    if (!found) return;
    // The gutter and an annotation cover the edges of the view.
    const cover = row.querySelector(".annotation:not(:has(mark))")?.getBoundingClientRect().left ?? Infinity;
    const left = row.firstChild.getBoundingClientRect().right;
    const right = Math.min(scroller.getBoundingClientRect().left + scroller.clientWidth, cover);
    if (found.left < left || found.right > right)
      scroller.scrollLeft += found.left - Math.max(left, Math.min((left + right) / 2, right - found.width));
  }

  // Brings the viewer into the window, for a link that leads to it.
  enter(line) {
    this.element.scrollIntoView({ block: "nearest" });
    if (line !== undefined) this.goTo(line);
    (this.sheet.rows.get(line) ?? this.sheet.scroller).focus({ preventScroll: true });
  }

  matches() {
    if (!this.field.value) return null;
    const pattern = searchPattern(this.field.value, this.wholeWord.checked);
    const lines = [];
    this.text.lines.forEach((line, index) => line.search(pattern) >= 0 && lines.push(index));
    return { lines, pattern, about: lines.length ? "" : "matches" };
  }

  // Where a move starts: the current line if that is in view, or else just outside the view.
  startFor(by) {
    const { current, inView } = this.sheet;
    return this.sheet.isInView(current) ? current : by > 0 ? inView[0] - 1 : inView[1] + 1;
  }

  // Each letter that is typed searches from where the first did, unless the reader has moved since.
  search() {
    const { sheet } = this;
    const isStill = this.origin?.top === sheet.scroller.scrollTop && this.origin.current === sheet.current;
    const from = isStill ? this.origin.from : sheet.isInView(sheet.current) ? sheet.current : sheet.inView[0];
    this.setTrail(this.matches());
    if (this.trail) this.step(1, from - 1);
    this.origin = this.trail && { from, top: sheet.scroller.scrollTop, current: sheet.current };
  }

  step(by, from = this.startFor(by)) {
    const lines = this.trail?.lines ?? [];
    const next = by > 0 ? lastUpTo(lines, from) + 1 : lastUpTo(lines, from - 1);
    if (!lines.length) return;
    this.element.scrollIntoView({ block: "nearest" });
    this.goTo(lines.at(next % lines.length));
  }

  // A click that ends a selection, or extends one, follows no link.
  takeClick(event) {
    const row = event.target.closest(".line");
    if (row) this.setCurrent(lineOfRow(row));
    const isSelecting = event.detail > 0 && !getSelection().isCollapsed && !event.target.closest(".gutter");
    if (isSelecting) event.preventDefault();
  }

  takeKey(event) {
    const { key, shiftKey } = event;
    const by = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (event.altKey) return;
    if (event.ctrlKey || event.metaKey) {
      if (key.toLowerCase() !== "a") return;
      this.sheet.selectAll();
    } else if (key.toLowerCase() === "n") {
      this.step(shiftKey ? -1 : 1);
    } else if (by && !shiftKey) {
      const line = Math.max(0, Math.min(this.startFor(by) + by, this.text.lines.length - 1));
      this.sheet.reveal(line, by > 0 ? 1 : 0);
      this.setCurrent(line);
      this.sheet.rows.get(line)?.focus({ preventScroll: true });
    } else return;
    event.preventDefault();
  }

  // The selection, or else the whole text.
  async copy() {
    const selection = getSelection();
    const range = selection.rangeCount > 0 && selection.getRangeAt(0);
    const selected = range && range.intersectsNode(this.sheet.body) && this.sheet.textIn(range);
    const count = selected ? selected.replace(/\n$/, "").split("\n").length : this.text.lines.length;
    try {
      await navigator.clipboard.writeText(selected || `${this.text.lines.join("\n")}\n`);
      this.status.value = `Copied ${counted(count, "line")}`;
    } catch {
      this.status.value = "Not copied: the browser refused. Use Save";
    }
  }

  save() {
    const href = URL.createObjectURL(new Blob([this.text.content], { type: "application/octet-stream" }));
    having(make("a"), { href, download: this.text.fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60e3);
  }

  // All that Back must bring back.
  get view() {
    const { scrollTop, scrollLeft } = this.sheet.scroller;
    const search = { query: this.field.value, isWholeWord: this.wholeWord.checked };
    return { ...search, trail: this.trail?.address, current: this.sheet.current, scrollTop, scrollLeft };
  }

  restore({ query, isWholeWord, current, scrollTop, scrollLeft }, trail) {
    this.field.value = query;
    this.wholeWord.checked = isWholeWord;
    this.sheet.current = current;
    this.sheet.scroller.scrollTop = scrollTop;
    this.setTrail(trail ?? this.matches());
    this.sheet.scroller.scrollLeft = scrollLeft;
  }
}
