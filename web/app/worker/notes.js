// The binding's errors and warnings, as data that can be sent to the page.
import { UnshadeError } from "unshade";
/** @import { Note } from "../messages.js" */

/**
 * The file's name is left out, since the page shows that itself.
 * @param {{reason: string, advice?: string, offset?: number, line?: number, column?: number}} message
 * @returns {Note}
 */
export function noteOf({ reason, advice, offset, line, column }) {
  const place = offset === undefined || line !== undefined ? "" : `offset 0x${offset.toString(16)}: `;
  return { text: place + reason, advice, line, column };
}

/** @param {unknown} error @returns {Note} */
export function noteOfError(error) {
  if (error instanceof UnshadeError) return noteOf(error);
  return { text: error instanceof Error ? error.message : String(error) };
}
