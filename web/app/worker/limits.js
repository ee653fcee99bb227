// docs/viewer.md states these.

export const LARGEST_FILE = 1 << 30;
/** All that one dropped file may unpack to is this, and so many times its own size. */
export const UNPACKED_ALLOWANCE = 256 << 20;
export const MOST_EXPANSION = 64;
export const MOST_NESTING = 4;
export const MOST_ENTRIES = 500_000;
/** Of the shaders that one drop adds, since the page keeps them in memory. */
export const MOST_KEPT = 2 * 2 ** 30;

/** It ends the reading of a whole archive, and not only of one entry. */
export class OverLimit extends Error {}

/** @param {number} bytes */
export const inMebibytes = (bytes) => `${Math.round(bytes / 2 ** 20).toLocaleString("en-US")} MiB`;
