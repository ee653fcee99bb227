// Errors and warnings.

/**
 * @typedef {"format" | "malformed" | "unsupported" | "digest" | "not_found" | "limit" | "memory" | "stopped"
 *   | "argument" | "inconsistent" | "lossy" | "internal"} Cause
 */

/**
 * What a warning or an error says.
 * @typedef {object} Message
 * @property {string} message The whole sentence, with the file, the position and the advice.
 * @property {string} reason The sentence alone.
 * @property {string} [advice] What may help.
 * @property {string} [file]
 * @property {number} [offset] In bytes, for a binary.
 * @property {number} [line] From 1, for a text.
 * @property {number} [column]
 */

/** A shader, a listing or an option was refused. A value of the wrong type gives a TypeError instead. */
export class UnshadeError extends Error {
  /** @param {Cause} cause @param {Message} details */
  constructor(cause, details) {
    super(details.message);
    this.name = "UnshadeError";
    /** @type {Cause} */
    this.cause = cause;
    this.reason = details.reason;
    this.advice = details.advice;
    this.file = details.file;
    this.offset = details.offset;
    this.line = details.line;
    this.column = details.column;
  }
}

/** @param {Cause} cause @param {string} reason */
export function refusal(cause, reason) {
  return new UnshadeError(cause, { message: reason, reason });
}

/** @param {string} name */
export function camelCase(name) {
  return name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}

/**
 * @param {string} json One of the bridge's messages.
 * @returns {{cause: Cause | "warning", details: Message}}
 */
export function parseMessage(json) {
  const { cause, message: reason, ...details } = JSON.parse(json);
  const { file, offset, line, column } = details;
  if (details.advice) details.advice = camelCase(details.advice);
  const position =
    line !== undefined ? `line ${line}${column ? `, column ${column}` : ""}`
    : offset !== undefined ? `offset 0x${offset.toString(16)}`
    : undefined;
  const sentence = details.advice ? `${reason}; ${details.advice}` : reason;
  return { cause, details: { message: [file, position, sentence].filter(Boolean).join(": "), reason, ...details } };
}
