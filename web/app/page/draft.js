// A listing that is being edited. It stays with its shader while other views are shown.

// A text area lays out all that it holds, so a long listing is edited a part at a time.
const LINES_A_PART = 2000;

/** @param {string} text */
export const lineCountOf = (text) => text.split("\n").length;

/** @param {Uint8Array} bytes */
function fromUtf8(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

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

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const utf8 = fromUtf8(bytes);
    /** A string in it is not UTF-8. With a character for each byte, none is lost. */
    this.isLatin1 = utf8 === undefined;
    const listing = utf8 ?? new TextDecoder("utf-16le").decode(new Uint16Array(bytes));
    // A text area drops carriage returns, which a string in the listing may hold. Another character stands in.
    let standIn = 0x240d;
    while (listing.includes(String.fromCodePoint(standIn))) standIn = Math.max(standIn + 1, 0xf0000);
    this.#carriageReturn = listing.includes("\r") ? String.fromCodePoint(standIn) : "\r";
    const lines = listing.replaceAll("\r", this.#carriageReturn).split("\n");
    for (let start = 0; start < lines.length; start += LINES_A_PART)
      this.parts.push(lines.slice(start, start + LINES_A_PART).join("\n"));
    this.#original = [...this.parts];
    this.#saved = this.#original;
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

  get bytes() {
    const encoder = new TextEncoder();
    const text = this.parts.join("\n").replaceAll(this.#carriageReturn, "\r");
    if (!this.isLatin1) return encoder.encode(text);
    // What was typed may have characters that Latin-1 lacks.
    const narrow = text.replace(/[\u{100}-\u{10ffff}]/gu, (wide) =>
      String.fromCharCode(...encoder.encode(wide)),
    );
    return new Uint8Array(narrow.length).map((_, index) => narrow.charCodeAt(index));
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
