// Shows text of any length. Only the lines in view are elements, and those where a selection starts and ends.

const LINE_HEIGHT = 20;
const SPARE_LINES = 12;
// Browsers cannot scroll further than some millions of pixels. Past this, a pixel stands for several.
const MOST_HEIGHT = 8e6;

const lineOfRow = (row) => row.dataset.number - 1;

// Most lines start with a link, and browsers start no selection in one. So it is plain text while the button
// is down.
function letSelectionStart({ target, button }) {
  const pressed = button === 0 && target.closest("a:not(.gutter *)");
  if (!pressed) return;
  const attributes = ["href", "tabindex"].map((name) => pressed.getAttributeNode(name)).filter(isGiven);
  attributes.forEach((each) => pressed.removeAttributeNode(each));
  const restore = () => attributes.splice(0).forEach((each) => pressed.setAttributeNode(each));
  addEventListener("mouseup", restore, { once: true, capture: true });
  addEventListener("dragend", restore, { once: true });
}

class Sheet {
  rows = new Map();
  lines = [];

  // `drawLine` gives the contents of a line's row. Their text must be the line's.
  constructor(name, drawLine, signal) {
    this.drawLine = drawLine;
    this.body = make("div.sheet");
    this.extent = make("div.extent", this.body);
    this.scroller = having(make("div.scroller", this.extent), {
      tabIndex: 0,
      role: "region",
      ariaLabel: name,
      onscroll: () => this.draw(),
      onmousedown: letSelectionStart,
    });
    onResize(this.scroller, () => this.draw(), signal);
  }

  show(lines) {
    Object.assign(this, { lines, current: undefined });
    this.extent.style.height = `${Math.min(lines.length * LINE_HEIGHT, MOST_HEIGHT)}px`;
    this.body.style.setProperty("--digits", String(lines.length).length);
    this.redraw();
    this.scroller.scrollTo(0, 0);
  }

  get scale() {
    const height = this.lines.length * LINE_HEIGHT,
      view = this.scroller.clientHeight;
    return height > MOST_HEIGHT ? (height - view) / (MOST_HEIGHT - view) : 1;
  }

  // The first and the last line that are wholly in view.
  get inView() {
    const top = this.scroller.scrollTop * this.scale;
    const end = Math.min(Math.floor((top + this.scroller.clientHeight) / LINE_HEIGHT), this.lines.length);
    return [Math.ceil(top / LINE_HEIGHT), end - 1];
  }

  isInView(line) {
    const [first, last] = this.inView;
    return line >= first && line <= last;
  }

  // Tab reaches only the links of the current line, and so never has far to go.
  markRow(row) {
    const isCurrent = lineOfRow(row) === this.current;
    row.classList.toggle("current", isCurrent);
    for (const each of row.querySelectorAll("a")) each.tabIndex = isCurrent ? 0 : -1;
    return row;
  }

  rowOf(line) {
    if (!this.rows.has(line)) {
      const row = having(make("div.line"), { tabIndex: -1 });
      row.dataset.number = line + 1;
      this.drawLine(line, row);
      const next = [...this.body.children].find((other) => lineOfRow(other) > line);
      this.rows.set(line, this.body.insertBefore(this.markRow(row), next ?? null));
    }
    return this.rows.get(line);
  }

  // The line and the column of a point of a selection; null if that is outside the sheet.
  placeOf(node, offset) {
    if (!this.body.contains(node) || !this.rows.size) return null;
    const rows = this.body.children;
    if (node === this.body)
      return offset < rows.length ? [lineOfRow(rows[offset]), 0] : this.endOf(rows[offset - 1]);
    const row = [...rows].find((each) => each.contains(node));
    const before = new Range();
    before.setStart(row, 0);
    before.setEnd(node, offset);
    return [lineOfRow(row), before.toString().length];
  }

  endOf = (row) => [lineOfRow(row), row.textContent.length];

  draw() {
    const { scrollTop, clientHeight } = this.scroller,
      top = scrollTop * this.scale;
    const first = Math.max(0, Math.floor(top / LINE_HEIGHT) - SPARE_LINES);
    const end = Math.min(this.lines.length, Math.ceil((top + clientHeight) / LINE_HEIGHT) + SPARE_LINES);
    const { anchorNode, anchorOffset, focusNode, focusOffset } = getSelection();
    const held = [this.placeOf(anchorNode, anchorOffset)?.[0], this.placeOf(focusNode, focusOffset)?.[0]];
    for (const [line, row] of this.rows) {
      const isAway = line < first || line >= end;
      if (isAway && row.contains(document.activeElement)) this.scroller.focus({ preventScroll: true });
      row.classList.toggle("away", isAway);
      if (!isAway || held.includes(line)) continue;
      row.remove();
      this.rows.delete(line);
    }
    for (let line = end - 1; line >= first; line--) this.rowOf(line);
    this.body.style.top = `${first * LINE_HEIGHT - top + scrollTop}px`;
  }

  redraw() {
    if (this.body.contains(document.activeElement)) this.scroller.focus({ preventScroll: true });
    this.rows.clear();
    this.body.replaceChildren();
    this.draw();
  }

  setCurrent(line) {
    this.current = line;
    this.rows.forEach((row) => this.markRow(row));
  }

  // A line that is not in view comes to `share` of the way down.
  reveal(line, share = 1 / 3) {
    const above = Math.round(share * (this.scroller.clientHeight - LINE_HEIGHT));
    if (!this.isInView(line)) this.scroller.scrollTop = (line * LINE_HEIGHT - above) / this.scale;
    this.draw();
  }

  selectAll() {
    const last = this.rowOf(this.lines.length - 1);
    getSelection().setBaseAndExtent(this.rowOf(0), 0, last, last.childNodes.length);
    this.draw();
  }

  // All that a range holds of the text, whether or not it is drawn.
  textIn(range) {
    const [first, start] = this.placeOf(range.startContainer, range.startOffset) ?? [0, 0];
    const [last, end] = this.placeOf(range.endContainer, range.endOffset) ?? [
      this.lines.length - 1,
      Infinity,
    ];
    const lines = this.lines.slice(first, last + 1);
    if (!lines.length) return "";
    lines.push(lines.pop().slice(0, end));
    lines[0] = lines[0].slice(start);
    return lines.join("\n");
  }
}

// The selection's text, if it takes in any of the sheets. The browser would give only the rows that are drawn.
function selectedText(sheets) {
  const selection = getSelection();
  if (!selection.rangeCount || selection.isCollapsed) return null;
  const { anchorNode, anchorOffset, focusNode, focusOffset } = selection;
  const rest = selection.getRangeAt(0).cloneRange();
  const crossed = sheets.filter((sheet) => rest.intersectsNode(sheet.body));
  if (!crossed.length) return null;
  // Unlike a range, a selection gives its text as it is laid out.
  const laidOut = (range) => {
    selection.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
    return selection.toString().replace(/^\n+|\n+$/g, "");
  };
  const pieces = [];
  for (const sheet of crossed) {
    const before = rest.cloneRange();
    before.setEndBefore(sheet.body);
    pieces.push(laidOut(before), sheet.textIn(rest));
    rest.setStartAfter(sheet.body);
  }
  pieces.push(laidOut(rest));
  selection.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
  return pieces.filter(isGiven).join("\n");
}
