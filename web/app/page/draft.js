// A listing that is being edited. It stays with its shader while other views are shown.

// A text area lays out all that it holds, so a long listing is edited a part at a time.
const LINES_A_PART = 4000;

/** @param {string} text */
export const lineCountOf = (text) => text.split("\n").length;

export class Draft {
  /** What the text area holds, for each part. @type {string[]} */
  parts = [];
  part = 0;
  /** @type {{start: number, end: number, top: number}} */
  place = { start: 0, end: 0, top: 0 };
  isForced = false;
  #original;
  #saved;
  #carriageReturn;

  /** @param {string} listing */
  constructor(listing) {
    // A text area drops carriage returns, which a string in the listing may hold. Another character stands in.
    let standIn = 0x240d;
    while (listing.includes(String.fromCodePoint(standIn))) standIn = Math.max(standIn + 1, 0xf0000);
    this.#carriageReturn = listing.includes("\r") ? String.fromCodePoint(standIn) : "\r";
    const lines = listing.replaceAll("\r", this.#carriageReturn).split("\n");
    for (let start = 0; start < lines.length; start += LINES_A_PART)
      this.parts.push(lines.slice(start, start + LINES_A_PART).join("\n"));
    this.#original = [...this.parts];
    this.#saved = this.#original;
    /** The binding gives text, so bytes that are not UTF-8 have become this character. */
    this.hasLostBytes = listing.includes("\ufffd");
  }

  /** @param {string[]} parts */
  #differsFrom(parts) {
    return this.parts.some((part, index) => part !== parts[index]);
  }

  get isChanged() {
    return this.#differsFrom(this.#original);
  }

  get isUnsaved() {
    return this.isChanged && this.#differsFrom(this.#saved);
  }

  get text() {
    return this.parts.join("\n").replaceAll(this.#carriageReturn, "\r");
  }

  /** The number of a part's first line. @param {number} part */
  firstLineOf(part) {
    return this.parts.slice(0, part).reduce((line, each) => line + lineCountOf(each), 1);
  }

  /** @param {number} line */
  partWith(line) {
    let part = 0;
    while (part < this.parts.length - 1 && (line -= lineCountOf(this.parts[part])) > 0) part++;
    return part;
  }

  /** @param {string[]} parts As they were when they were saved. */
  markSaved(parts) {
    this.#saved = parts;
  }

  revert() {
    this.parts = [...this.#original];
  }
}
