// A listing may hold a string that is not UTF-8, and must assemble to the same bytes again. So each byte that is not
// UTF-8 becomes a lone surrogate from U+DC80 to U+DCFF, as in Python's surrogateescape.
import { UnshadeError } from "./messages.js";
import { platform } from "./platform.js";

const ESCAPE = 0xdc00;
const encoder = new TextEncoder();

/** The size of the UTF-8 character that starts here, or 0 (RFC 3629). @param {Uint8Array} bytes @param {number} at */
function characterSize(bytes, at) {
  const first = bytes[at];
  if (first < 0x80) return 1;
  if (first < 0xc2 || first > 0xf4) return 0;
  const size = 2 + Number(first >= 0xe0) + Number(first >= 0xf0);
  const lowest = { 0xe0: 0xa0, 0xf0: 0x90 }[first] ?? 0x80;
  const highest = { 0xed: 0x9f, 0xf4: 0x8f }[first] ?? 0xbf;
  for (let i = 2; i < size; i++) if (bytes[at + i] >> 6 !== 2) return 0;
  return bytes[at + 1] >= lowest && bytes[at + 1] <= highest ? size : 0;
}

/** @param {Uint8Array} bytes */
export function decodeText(bytes) {
  const text = platform.decode(bytes);
  if (!text.includes("\ufffd")) return text;
  let escaped = "";
  let start = 0;
  for (let at = 0, size; at < bytes.length; at += size || 1) {
    if ((size = characterSize(bytes, at))) continue;
    escaped += platform.decode(bytes.subarray(start, at)) + String.fromCharCode(ESCAPE + bytes[at]);
    start = at + 1;
  }
  return escaped + platform.decode(bytes.subarray(start));
}

/** @param {string} text */
export function encodeText(text) {
  // The pieces with odd indexes are escapes. With the flag u, half of a pair does not match.
  const pieces = text.split(/([\udc80-\udcff])/u);
  const bytes = encoder.encode(text);
  if (pieces.length === 1) return bytes;
  let size = 0;
  pieces.forEach((piece, index) => {
    if (index % 2) bytes[size++] = piece.charCodeAt(0) - ESCAPE;
    else size += encoder.encodeInto(piece, bytes.subarray(size)).written;
  });
  return bytes.subarray(0, size);
}

/**
 * PowerShell's > saves a listing as UTF-16 with a byte order mark, and the library takes only UTF-8.
 * @param {Uint8Array} bytes @param {string} [file]
 */
export function withoutUtf16(bytes, file) {
  const mark = (bytes[0] << 8) | bytes[1];
  if (mark !== 0xfffe && mark !== 0xfeff) return bytes;
  try {
    return encoder.encode(new TextDecoder(mark === 0xfffe ? "utf-16le" : "utf-16be", { fatal: true }).decode(bytes));
  } catch {
    const reason = "the file starts as UTF-16 text does, but is not valid UTF-16";
    throw new UnshadeError("format", { message: file ? `${file}: ${reason}` : reason, reason, file });
  }
}
